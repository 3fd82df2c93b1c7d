import { expect, test } from "bun:test";
import fc from "fast-check";
import { gridOf } from "../../src/formats/html/table.ts";
import { element, marked } from "../../src/render/html/marks.ts";
import { html } from "../../src/render/html/markup.ts";
import { tableHtml } from "../../src/render/html/tables.ts";
import { pageOf } from "./reader.ts";

const SEEDED = { seed: 17, numRuns: 300 };

test("marks that cross still nest, and leave the text as it was", () => {
  const text = fc.string({ unit: fc.constantFrom(..."法条<>&\"' "), maxLength: 20 });
  const marks = fc.array(fc.tuple(fc.constantFrom("u", "b"), fc.nat(22), fc.nat(22)), { maxLength: 5 });
  fc.assert(
    fc.property(text, marks, (text, marks) => {
      const { source } = marked(
        text,
        marks.map((mark) => element(...mark)),
      );
      const open = [];
      for (const [, closes, name] of source.matchAll(/<(\/?)(\w)>/g)) {
        if (closes) expect(open.pop()).toBe(name);
        else open.push(name);
      }
      expect([open, source.replace(/<\/?\w>/g, "")]).toEqual([[], Bun.escapeHTML(text)]);
    }),
    SEEDED,
  );
});

test("a table shows every cell of the page, however they are merged", () => {
  const span = fc.integer({ min: 1, max: 3 });
  const table = fc.array(fc.array(fc.record({ rowspan: span, colspan: span }), { minLength: 1, maxLength: 4 }), {
    minLength: 1,
    maxLength: 5,
  });
  fc.assert(
    fc.property(table, (looks) => {
      const cells = looks.map((row, y) => row.map((look, x) => ({ ...look, text: `欄${y}-${x}` })));
      const { source } = tableHtml({ type: "table", ...gridOf(cells, () => {}) }, (text) => html`${text}`);
      expect(new Set(pageOf(source).texts("th, td").filter(Boolean))).toEqual(
        new Set(cells.flat().map(({ text }) => text)),
      );
    }),
    SEEDED,
  );
});

test("a merge that would hide text, or that lies outside its table, is ignored", () => {
  const merged = [
    { row: 0, column: 0, rows: 1, columns: 2 },
    { row: -1, column: 9, rows: 1e9, columns: 1e9 },
  ];
  const { source } = tableHtml({ type: "table", rows: [["甲", "乙"]], merged }, (text) => html`${text}`);
  expect(
    pageOf(source)
      .all("td")
      .map(({ text, colspan }) => [text, colspan]),
  ).toEqual([
    ["甲", undefined],
    ["乙", undefined],
  ]);
});
