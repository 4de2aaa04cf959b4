// The little that is known of a file's language, by the file's name.

import { oncePer } from '../../text';

const CODE = /\.([cm]?[jt]sx?|py|go|rb|rs|java|kt|cs|php|swift|dart)$/i;

/** Such as .env.local, .flaskenv or prod.env, but not env.ts. */
export const isEnvFile = (name: string): boolean =>
  /^\.(\w*env|dev\.vars)/i.test(name) || (/(^|[._-])env($|[._-])/i.test(name) && !CODE.test(name));

export const XML = /\.(xml|props|csproj)$|^(app|web)\.config$/i;

const SETTINGS =
  /\.(ya?ml|toml|ini|cfg|conf|properties|(ba|z)?sh|bat|cmd|mk|example|sample|template)$|(docker|container|make|just|proc)file|^[^.]*$/i;

/** A value there needs no quotes. A name with no dot is most often that of a script. */
export const hasBareValues = (name: string): boolean => SETTINGS.test(name) || isEnvFile(name);

// An open string or comment runs to the end of its line or file, so no text is read twice.
const STRING = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;
const between = (start: RegExp, end: RegExp): RegExp => new RegExp(`${start.source}[^]*?(?:${end.source}|(?![^]))`);

const HASH = /(?<![$\w])#.*/;
const SLASHES = /(?<![:\\])\/\/.*/;
const DASHES = /--.*/;
/** Not the end of a path, as in `${folder}/*`. */
const STARS = between(/(?<![\w/*.}])\/\*/, /\*\//);
const AS_IN_MARKUP = between(/<!--/, /-->/);
/** Text in three quotes is documentation or a prompt. */
const AS_IN_SCRIPTS = [between(/"""/, /"""/), between(/'{3}/, /'{3}/), HASH, /^[ \t]*(?:;|\/\/|REM |::).*/];
const AS_IN_C = [SLASHES, STARS, AS_IN_MARKUP, /^[ \t]*# .*/];

/** The first that fits a file's name counts. Other code is like C. */
const COMMENTS: [name: Pick<RegExp, 'test'>, forms: RegExp[]][] = [
  [/\.properties$/i, [/^[ \t]*!.*/, ...AS_IN_SCRIPTS]],
  [{ test: hasBareValues }, AS_IN_SCRIPTS],
  [/\.(py|r|pl|exs?|jl|gd|cmake)$/i, AS_IN_SCRIPTS],
  [/\.rb$/i, [between(/^=begin/, /^=end/), ...AS_IN_SCRIPTS]],
  [/\.psm?1$/i, [between(/<#/, /#>/), HASH]],
  [/\.nix$/i, [HASH, STARS]],
  [/\.(tf|tfvars|hcl)$/i, [HASH, SLASHES, STARS]],
  // The rest of such a file is HTML, so # counts only where a statement or an item may start.
  [/\.php$/i, [/#(?<=(?:^|[;{,])[ \t]{0,99}#)(?!\[).*/, ...AS_IN_C]],
  [/\.sql$/i, [DASHES, STARS]],
  [/\.lua$/i, [between(/--\[\[/, /\]\]/), DASHES]],
  [/\.hs$/i, [between(/\{-/, /-\}/), DASHES]],
  [/\.(clj[cs]?|edn|el|lisp|scm)$/i, [/;.*/]],
  [/\.[eh]rl$/i, [/%.*/]],
  [/\.(vbs?|bas)$/i, [/'.*/]],
  [XML, [AS_IN_MARKUP]],
];

const passingStrings = oncePer(
  (forms: RegExp[]) => new RegExp(`(${forms.map(({ source }) => source).join('|')})|${STRING.source}`, 'gm'),
);

/** The text with spaces in place of its comments. */
export function withoutComments(text: string, name: string): string {
  const forms = COMMENTS.find(([ending]) => ending.test(name))?.[1] ?? AS_IN_C;
  return text.replace(passingStrings(forms), (whole, comment?: string) => (comment ? blanked(comment) : whole));
}

/** Spaces, which keep every line and column. */
export const blanked = (text: string): string => text.replace(/[^\r\n\uFEFF]+/g, ({ length }) => ' '.repeat(length));
