const MAX_ITEMS = 1000;
const ENOUGH_CHARS = 4_000_000;

/** The values of as many leading `items` as suit one message between contexts, and always at least one. */
export async function batchOf<Item, Value>(
  items: Item[],
  valueFor: (item: Item) => Value | Promise<Value>,
): Promise<Value[]> {
  const batch: Value[] = [];
  let chars = 0;
  for (const item of items.slice(0, MAX_ITEMS)) {
    const value = await valueFor(item);
    chars += JSON.stringify(value).length;
    if (batch.length && chars > ENOUGH_CHARS) break;
    batch.push(value);
  }
  return batch;
}
