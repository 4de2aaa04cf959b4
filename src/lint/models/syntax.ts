// The little that is known of a file's language, by the file's name.

import { oncePer } from '../../text';

const CODE = /\.([cm]?[jt]sx?|py|go|rb|rs|java|kt|cs|php|swift|dart)$/i;

/** Such as .env.local, .flaskenv or prod.env, but not env.ts. */
export const isEnvFile = (name: string): boolean =>
  /^\.(\w*env|dev\.vars)/i.test(name) || (/(^|[._-])env($|[._-])/i.test(name) && !CODE.test(name));

const SETTINGS =
  /\.(ya?ml|toml|ini|cfg|conf|properties|(ba|z)?sh|bat|cmd|mk|example|sample|template)$|(docker|container|make|just|proc)file|^[^.]*$/i;

/** A value there needs no quotes. A name with no dot is most often that of a script. */
export const hasBareValues = (name: string): boolean => SETTINGS.test(name) || isEnvFile(name);

// An open string or comment runs to the end of its line or file, so no text is read twice.
const STRING = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;
const between = (start: RegExp, end: RegExp): RegExp => new RegExp(`${start.source}[^]*?(?:${end.source}|(?![^]))`);

const HASH = /(?<![$\w])#.*/;
const SLASHES = /(?<![:\\])\/\/.*/;
const STARS = between(/(?<![\w/*.])\/\*/, /\*\//);
/** Text in three quotes is documentation or a prompt. */
const AS_IN_SCRIPTS = [between(/"""/, /"""/), between(/'{3}/, /'{3}/), HASH, /^[ \t]*(?:;|\/\/|REM |::).*/];
const AS_IN_C = [SLASHES, STARS, between(/<!--/, /-->/), /^[ \t]*# .*/];

/** By the ending of a file's name. Other settings are like scripts, and other code is like C. */
const COMMENTS: [name: RegExp, forms: RegExp[]][] = [
  [/\.(py|r|pl|exs?|jl|gd|cmake)$/i, AS_IN_SCRIPTS],
  [/\.rb$/i, [between(/^=begin/, /^=end/), ...AS_IN_SCRIPTS]],
  [/\.psm?1$/i, [between(/<#/, /#>/), HASH]],
  [/\.properties$/i, [/^[ \t]*!.*/, HASH]],
  [/\.(tf|tfvars|hcl|nix)$/i, [HASH, SLASHES, STARS]],
  [/\.php$/i, [/#(?!\[).*/, ...AS_IN_C]],
  [/\.(sql|lua|hs)$/i, [between(/--\[\[/, /\]\]/), between(/\{-/, /-\}/), /--.*/, STARS]],
  [/\.(clj[cs]?|edn|el|lisp|scm)$/i, [/;.*/]],
  [/\.[eh]rl$/i, [/%.*/]],
  [/\.(vbs?|bas)$/i, [/'.*/]],
];

const passingStrings = oncePer(
  (forms: RegExp[]) => new RegExp(`(${forms.map(({ source }) => source).join('|')})|${STRING.source}`, 'gm'),
);

/** The text with spaces in place of its comments. */
export function withoutComments(text: string, name: string): string {
  const forms = COMMENTS.find(([ending]) => ending.test(name))?.[1] ?? (hasBareValues(name) ? AS_IN_SCRIPTS : AS_IN_C);
  return text.replace(passingStrings(forms), (whole, comment?: string) => (comment ? blanked(comment) : whole));
}

/** Spaces, which keep every line and column. */
export const blanked = (text: string): string => text.replace(/[^\r\n\uFEFF]+/g, ({ length }) => ' '.repeat(length));
