import { expect } from "bun:test";

/** A place with the entries of all its pages. */
export async function wholePlace(call, place) {
  const first = await call("nta_browse", place ? { place } : {});
  for (let last = first; last.next_actions; first.entries.push(...last.entries))
    last = await call("nta_browse", last.next_actions[0].example);
  return first;
}

/** Follows every entry from the shelves down, and gives the citations that it finds. */
export async function walk(call, place = "") {
  const { code, error, entries, count, browse } = await wholePlace(call, place);
  expect(code, error).toBeUndefined();
  expect(browse ?? "").toBe(place);
  const citations = new Set(entries.flatMap(({ citation }) => citation ?? []));
  // The list of shelves has each book twice over: on its own, and in its kind.
  for (const entry of entries.filter(({ type, count }) => count > 0 && (place || type === "kind"))) {
    const below = await walk(call, entry.browse);
    expect([entry.browse, below.size]).toEqual([entry.browse, entry.count]);
    for (const citation of below) citations.add(citation);
  }
  expect([place, citations.size]).toEqual([place, count]);
  return citations;
}
