import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import fc from "fast-check";
import { readCitations } from "../../src/citations/read.ts";
import { searchEverything } from "../../src/search/everything.ts";
import { searchKeyword } from "../../src/search/keyword.ts";
import { wordsWithNames } from "../../src/search/matches.ts";
import { Scope } from "../../src/search/scope.ts";
import { KIND_NAMES, kindNamed } from "../../src/sources/index.ts";
import { integrityProblems } from "../../src/store/integrity.ts";
import { linksTo, targetsOf } from "../../src/store/links.ts";
import { openOrCreateStore } from "../../src/store/open.ts";
import * as rows from "../../src/store/rows.ts";
import { writeDocuments } from "../../src/store/writer.ts";

function withCode(code, work) {
  const kind = kindNamed("kaisei");
  const own = kind.code;
  kind.code = code;
  try {
    work(kind.name);
  } finally {
    kind.code = own;
  }
}

test("a row id gives back its document and field under all 64 codes, also in SQL", () => {
  const sql = new Database(":memory:").query(`SELECT ${rows.documentOfRowSql("?1")} AS id`);
  fc.assert(
    fc.property(fc.nat(63), fc.nat(2 ** 19 - 1), fc.nat(255), (code, serial, slot) =>
      withCode(code, (kind) => {
        const id = rows.idsOf(kind)[0] + serial;
        expect([rows.kindCodeOf(id), rows.serialOf(id)]).toEqual([code, serial]);
        const [head, text] = [rows.headRow(id, slot % 8), rows.textRow(id, slot)];
        const isIn = (row, [first, last]) => row >= first && row <= last;
        for (const row of [head, text]) {
          expect([rows.documentOfRow(row), sql.get(row).id]).toEqual([id, id]);
          expect(isIn(row, rows.rowsOfKinds([kind]))).toBe(true);
          expect(isIn(row, rows.headRowsOfKind(kind))).toBe(row === head);
        }
        expect(rows.fieldOfRow(head)).toBe(slot % 8);
        expect(rows.fieldOfRow(text)).toBe(slot === 0 ? rows.OPENING : slot < 240 ? rows.BODY : rows.ASIDE);
      }),
    ),
    { seed: 1, numRuns: 2000 },
  );
});

test("the ids in the DBs of 0.1.0 keep their values", () => {
  const id = rows.idsOf("kaisei")[0] + 3;
  expect([id, rows.headRow(id, rows.NUMBER), rows.textRow(id, 7)]).toEqual([0x280003, 0x50000304, 0x58000307]);
});

test("a kind with code 40 is indexed, rewritten, ranked and cited", () => {
  withCode(40, (kind) => {
    const store = openOrCreateStore(":memory:");
    for (const text of ["社宅の家賃", "社員旅行はNo.2603による"]) {
      const content = { title: "改正", blocks: [{ type: "paragraph", indent: 1, text }] };
      const document = { kind, docId: "hojin/1", taxonomy: "hojin", path: "/1.htm", content };
      writeDocuments(store, (writer) =>
        writer.see(document, { at: "2026-01-01T00:00:00Z", position: 0, ifNew: "first" }),
      );
    }
    const byKeyword = (word) => searchKeyword(new Scope(store, [kind]), wordsWithNames([word]), 5);
    expect(byKeyword("社宅")).toEqual([]);
    expect(byKeyword("旅行").map(({ snippet }) => snippet)).toEqual(["社員<b>旅行</b>はNo.2603による"]);
    const { hits } = searchEverything(new Scope(store, KIND_NAMES), "社員旅行の費用", { limit: 5 });
    expect(hits.map(({ document }) => document.docId)).toEqual(["hojin/1"]);
    const [target] = targetsOf(readCitations("タックスアンサー No.2603")[0]);
    expect(linksTo(store, target).map(({ document }) => rows.kindOfId(document))).toEqual([kind]);
    expect(integrityProblems(store)).toEqual([]);
  });
});
