import type { Node } from 'jsonc-parser';
import type { Kind } from '../../kinds/kind';
import { layOut, type Notation } from '../layout';
import { NO_KEY, sdkOf, string, WHY_DROPPED, type Program } from './program';

const SHARED = 'model stream stream_options temperature top_p user';
const SAMPLING = 'frequency_penalty logit_bias logprobs max_tokens n presence_penalty seed stop';
const MODERN = `metadata moderation parallel_tool_calls prompt_cache_key prompt_cache_options prompt_cache_retention
  safety_identifier service_tier store tool_choice tools top_logprobs`;

/** The keyword arguments of each method in openai 3.77, against which a test checks them. */
export const PYTHON_ARGUMENTS: Record<Kind, string> = {
  completion: `${SHARED} ${SAMPLING} best_of echo prompt suffix`,
  chat: `${SHARED} ${SAMPLING} ${MODERN} audio function_call functions max_completion_tokens messages modalities
    prediction reasoning_effort response_format verbosity web_search_options`,
  responses: `${SHARED} ${MODERN} access_programs background background_options context_management conversation image
    include input instructions max_output_tokens max_tool_calls previous_response_id prompt reasoning storage_routing
    text truncation`,
};

/** The SDK insists on these, though some servers do not. */
const REQUIRED: Record<Kind, string[]> = {
  completion: ['model', 'prompt'],
  chat: ['model', 'messages'],
  responses: [],
};

const STREAMED_TEXT: Record<Kind, string> = {
  chat: `if event.choices:
        print(event.choices[0].delta.content or "", end="", flush=True)`,
  completion: `if event.choices:
        print(event.choices[0].text or "", end="", flush=True)`,
  responses: `if event.type == "response.output_text.delta":
        print(event.delta, end="", flush=True)
    elif event.type == "response.failed":
        raise SystemExit(event.response.error)
    elif event.type == "error":
        raise SystemExit(event.message)`,
};

const INDENT = '    ';

export function asPython(program: Program): string {
  const { kind, body } = program;
  const { baseUrl, method, droppedVariables: names, text } = sdkOf(program);
  const drop = names && `# ${WHY_DROPPED}\nfor name in (${names}):\n${INDENT}os.environ.pop(name, None)\n\n`;
  const each = text ? `${STREAMED_TEXT[kind]}\nprint()` : 'print(event.to_json(indent=None))';
  const omitted = REQUIRED[kind].filter((name) => body[name] === undefined);
  const streams = body.stream === true;
  return `import os

from openai import OpenAI${omitted.length > 0 ? ', omit' : ''}

${drop}client = OpenAI(
${listed([`base_url=${baseUrl}`, ...clientArguments(program)])})

${streams ? 'stream' : 'response'} = ${method}(
${listed([...omitted.map((name) => `${name}=omit`), ...bodyArguments(program)])})
${streams ? `for event in stream:\n${INDENT}${each}` : `print(response.${text ?? 'to_json()'})`}
`;
}

function clientArguments(program: Program): string[] {
  const variable = string(program.keyVariable);
  const dictionary = (name: string, entries: [string, string][]): string[] =>
    entries.length > 0 ? [`${name}={${entries.map((entry) => entry.map(string).join(': ')).join(', ')}}`] : [];
  return [
    `api_key=${program.needsKey ? `os.environ[${variable}]` : `os.environ.get(${variable}) or ${string(NO_KEY)}`}`,
    ...dictionary('default_headers', Object.entries(program.headers)),
    ...dictionary('default_query', [...program.url.searchParams]),
  ];
}

function bodyArguments({ kind, parsed }: Program): string[] {
  const notation: Notation = {
    indent: INDENT,
    key: (node) => string(node.value as string),
    scalar: ({ type, value, offset, length }) => {
      if (type === 'number') return parsed.text.slice(offset, offset + length);
      if (type === 'boolean') return value ? 'True' : 'False';
      return type === 'null' ? 'None' : string(value as string);
    },
    trailingComma: true,
    padded: false,
  };
  const known = new Set(PYTHON_ARGUMENTS[kind].split(/\s+/));
  const root = parsed.tree!;
  const named: string[] = [];
  const extra: Node[] = [];
  for (const member of root.children!) {
    const [key, value] = member.children as [Node, Node];
    if (known.has(key.value as string)) named.push(`${key.value}=${layOut(value, notation, INDENT)}`);
    else extra.push(member);
  }
  if (extra.length === 0) return named;
  return [...named, `extra_body=${layOut({ ...root, parent: root, children: extra }, notation, INDENT)}`];
}

const listed = (items: string[]): string => items.map((item) => `${INDENT}${item},\n`).join('');
