import type { Node } from 'jsonc-parser';
import type { Kind } from '../../kinds/kind';
import { jsonNotation, layOut, type Notation } from '../layout';
import {
  answersInText,
  NO_KEY,
  SDK_METHOD,
  SDK_TEXT,
  sdkBaseUrl,
  variablesToDrop,
  WHY_DROPPED,
  type Call,
} from './call';

const STREAMED_TEXT: Record<Kind, string> = {
  chat: 'process.stdout.write(event.choices[0]?.delta?.content ?? "");',
  completion: 'process.stdout.write(event.choices[0]?.text ?? "");',
  responses: `if (event.type === "response.output_text.delta") process.stdout.write(event.delta);
  if (event.type === "response.failed") throw new Error(event.response.error?.message);
  if (event.type === "error") throw new Error(event.message);`,
};

const string = (text: string): string => JSON.stringify(text);

/** An ES module. */
export function asNode(call: Call): string {
  const streams = call.body.stream === true;
  const send = `const ${streams ? 'stream' : 'response'} = await ${SDK_METHOD[call.kind]}`;
  return `import OpenAI from "openai";

${dropVariables(call)}${client(call)}

${isRounded(call.parsed.tree!) ? sendAsText(send, call) : `${send}(${objectLiteral(call)});`}
${streams ? printStream(call) : printReply(call)}
`;
}

function dropVariables(call: Call): string {
  const names = variablesToDrop(call).map(string).join(', ');
  return names && `// ${WHY_DROPPED}\nfor (const name of [${names}]) delete process.env[name];\n\n`;
}

function client(call: Call): string {
  const variable = `process.env.${call.keyVariable}`;
  const object = (name: string, value: Record<string, string>): string[] =>
    Object.keys(value).length > 0 ? [`${name}: ${JSON.stringify(value)}`] : [];
  const options = [
    `baseURL: ${string(sdkBaseUrl(call))}`,
    `apiKey: ${call.needsKey ? variable : `${variable} || ${string(NO_KEY)}`}`,
    ...object('defaultHeaders', call.headers),
    ...object('defaultQuery', Object.fromEntries(call.url.searchParams)),
  ];
  // Given an undefined key, the SDK would send OPENAI_API_KEY to this vendor.
  const guard = call.needsKey ? `if (!${variable}) throw new Error("Set ${call.keyVariable}.");\n\n` : '';
  return `${guard}const client = new OpenAI({\n${options.map((option) => `  ${option},\n`).join('')}});`;
}

function objectLiteral({ parsed }: Call): string {
  const notation: Notation = {
    ...jsonNotation(parsed.text),
    key: (node) => {
      const name = node.value as string;
      // Written plainly, this key would set the object's prototype.
      if (name === '__proto__') return '["__proto__"]';
      return /^[A-Za-z_$][\w$]*$/.test(name) ? name : string(name);
    },
    trailingComma: true,
  };
  return layOut(parsed.tree!, notation);
}

function isRounded({ type, value, children }: Node): boolean {
  return type === 'number' ? Math.abs(value as number) > Number.MAX_SAFE_INTEGER : (children?.some(isRounded) ?? false);
}

function sendAsText(send: string, { parsed }: Call): string {
  const json = layOut(parsed.tree!, jsonNotation(parsed.text));
  return `// The body goes as text, because JavaScript would round a number in it.
const body = \`${json.replace(/\\|`|\$\{/g, '\\$&')}\`;

${send}(JSON.parse(body), {
  body,
  headers: { "Content-Type": "application/json" },
});`;
}

function printReply(call: Call): string {
  return `console.log(${answersInText(call) ? `response.${SDK_TEXT[call.kind]}` : 'JSON.stringify(response, null, 2)'});`;
}

function printStream(call: Call): string {
  const inText = answersInText(call);
  const each = inText ? STREAMED_TEXT[call.kind] : 'console.log(JSON.stringify(event));';
  return `for await (const event of stream) {\n  ${each}\n}${inText ? '\nconsole.log();' : ''}`;
}
