import { expect, test } from "bun:test";
import fc from "fast-check";
import { openOrCreateStore } from "../../src/store/open.ts";
import { packBody, pageBody, rebundlePages, saveBodies, savePackedBody } from "../../src/store/page-bodies.ts";
import { rowsBetween, rowText, saveRowTexts } from "../../src/store/row-texts.ts";

test("rows read back as they were last written, whatever their neighbours in a pack", () => {
  const row = fc.integer({ min: -20, max: 20 });
  const text = fc.option(fc.string({ unit: fc.constantFrom(...'税\0"\n𠮷', "\ud800"), minLength: 1 }), {
    nil: undefined,
  });
  fc.assert(
    fc.property(fc.array(fc.array(fc.record({ row, text }))), row, row, (writes, from, to) => {
      const store = openOrCreateStore(":memory:");
      for (const rows of writes) saveRowTexts(store, rows);
      const last = new Map(writes.flat().map(({ row, text }) => [row, text]));
      const expected = [...last].filter(([at, text]) => text && at >= from && at <= to).sort(([a], [b]) => a - b);
      expect(rowsBetween(store, [from, to]).map(({ row, text }) => [row, text])).toEqual(expected);
      expect(rowText(store, from)).toBe(last.get(from));
      store.close();
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a page's body is the last one saved, however often pages are replaced and bundled", () => {
  const page = fc.record({ name: fc.nat(40), fill: fc.nat(255), length: fc.constantFrom(1, 300, 90_000, 600_000) });
  const step = fc.record({
    pages: fc.array(page, { maxLength: 30, size: "max" }),
    isImport: fc.boolean(),
    endsLoad: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
      const store = openOrCreateStore(":memory:");
      const last = new Map();
      for (const { pages, isImport, endsLoad } of steps) {
        const saved = pages.map(({ name, fill, length }) => ({
          site: "nta",
          path: `/${name}`,
          body: Buffer.alloc(length, fill),
        }));
        if (isImport) saveBodies(store, saved);
        else for (const each of saved) savePackedBody(store, each, packBody(each.body));
        if (endsLoad) rebundlePages(store);
        for (const { path, body } of saved) last.set(path, body);
        for (const [path, body] of last) expect(body.equals(pageBody(store, { site: "nta", path }))).toBe(true);
      }
      rebundlePages(store);
      expect(store.value("SELECT count(*) FROM page_bundles")).toBeLessThanOrEqual(last.size);
      store.close();
    }),
    { seed: 2, numRuns: 25 },
  );
});
