import { testRule } from '../../rule-tester';
import { flatTool, responsesWith } from '../requests';

const offering = (...tools) => responsesWith({ tools });
const mcp = { type: 'mcp', server_label: 'tides', server_url: 'https://example.com/mcp' };
const deferred = flatTool({ defer_loading: true });
const search = { type: 'tool_search' };

testRule('built-in-tool', {
  defaults: { kind: 'responses' },
  clean: { 'an MCP server': offering(mcp), 'a deferred tool with search': offering(deferred, search) },
  flagged: {
    'a namespace named as a built-in one': {
      kind: 'responses',
      body: responsesWith({ tools: [{ type: 'namespace', name: 'web', description: 'Pages', tools: [flatTool()] }] }),
      at: '/tools/0/name',
      underlines: '"web"',
      severity: 'warning',
      message: 'A built-in tool has this name, so it may be refused. Choose another.',
    },
    'no address': {
      body: offering({ ...mcp, server_url: undefined }),
      at: '/tools/0/server_url',
      underlines: '{',
      message: /needs "server_url"/,
    },
    'two addresses': {
      body: offering({ ...mcp, connector_id: 'connector_gmail' }),
      at: '/tools/0/connector_id',
      underlines: '"connector_id"',
      message: /only one/,
    },
    'a command for an address': {
      body: offering({ ...mcp, server_url: 'npx tides' }),
      at: '/tools/0/server_url',
      underlines: '"npx tides"',
      message: /https/,
    },
    'a label with a space': {
      body: offering({ ...mcp, server_label: 'Tide tables' }),
      at: '/tools/0/server_label',
      underlines: '"Tide tables"',
      severity: 'warning',
      message: /label/,
    },
    'no vector store': {
      body: offering({ type: 'file_search', vector_store_ids: [] }),
      at: '/tools/0/vector_store_ids',
      underlines: '[]',
      message: /at least one/,
    },
    'a deferred tool without search': {
      body: offering(deferred),
      at: '/tools/0/defer_loading',
      underlines: 'true',
      message: /"tool_search"/,
      suggestions: { 'Add a "tool_search" tool': offering(deferred, search) },
    },
    'search with nothing deferred': {
      body: offering(flatTool(), search),
      at: '/tools/1/type',
      underlines: '"tool_search"',
      severity: 'warning',
      message: /nothing to find/,
      suggestions: { 'Remove this tool': offering(flatTool()) },
    },
    'a file for a vector store': {
      body: offering({ type: 'file_search', vector_store_ids: ['file-1'] }),
      at: '/tools/0/vector_store_ids/0',
      underlines: '"file-1"',
      severity: 'warning',
      message: /"vs_"/,
    },
    'an address for a domain': {
      body: offering({ type: 'web_search', filters: { allowed_domains: ['https://example.com'] } }),
      at: '/tools/0/filters/allowed_domains/0',
      underlines: '"https://example.com"',
      severity: 'warning',
      message: /bare domains/,
    },
    'an empty namespace': {
      body: offering({ type: 'namespace', name: 'sea', description: 'Tides.', tools: [] }),
      at: '/tools/0/tools',
      underlines: '[]',
      severity: 'warning',
      message: /no tools/,
    },
  },
});
