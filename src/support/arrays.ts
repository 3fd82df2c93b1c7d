/** For a field that a response leaves out when it has nothing to list. */
export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function sumOf<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

/** `count` items with the index in their middle, or as near to that as the ends allow. */
export function sliceAround<Item>(items: Item[], index: number, count: number): Item[] {
  const start = Math.max(0, Math.min(index - Math.ceil(count / 2), items.length - count));
  return items.slice(start, start + count);
}
