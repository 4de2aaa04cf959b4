/** Makes up one call id after another, none of them taken. Nine letters and digits suit every provider. */
export function newCallIds(taken: Iterable<unknown>): () => string {
  const used = new Set(taken);
  let count = 0;
  return () => {
    let id: string;
    do id = `call${String((count += 1)).padStart(5, '0')}`;
    while (used.has(id));
    return id;
  };
}
