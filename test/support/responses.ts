// Responses replies of several items.

export const message = (text: string) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text, annotations: [] }],
});

export const SEARCH = { type: 'web_search_call', status: 'completed', action: { type: 'search', query: 'Oslo' } };

export function responseOf(status: string, output: object[] = [], more: object = {}) {
  return { id: 'resp_1', object: 'response', status, output, ...more };
}

/** A whole stream of these items, with an event for each character of a message. */
export function eventsOfItems(items: (ReturnType<typeof message> | typeof SEARCH)[]): object[] {
  const events = items.flatMap((item, output_index) => [
    { type: 'response.output_item.added', output_index, item: 'content' in item ? { ...item, content: [] } : item },
    ...[...('content' in item ? item.content[0]!.text : '')].map((delta) => ({
      type: 'response.output_text.delta',
      output_index,
      delta,
    })),
    { type: 'response.output_item.done', output_index, item },
  ]);
  return [
    { type: 'response.created', response: responseOf('in_progress') },
    ...events,
    { type: 'response.completed', response: responseOf('completed', items) },
  ];
}
