import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { numberKey } from "../../src/sources/nta/circulars/clause-number.ts";
import { letters, lostText } from "../reading/conservation.ts";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, readTsv, replicaWorkspace, SHARED } from "../support/replica.ts";

const key = (name) => readTsv(join(SHARED, "site", "expected", "more", `${name}.tsv`));
const replica = () => replicaWorkspace("--more");
const BOOKS = { 酒税: "酒税通達", 税理士法: "税理士法基通", グループ通算: "通算通達" };
let stored = null;
async function corpus() {
  stored ??= corpusOf((await replica()).db);
  return stored;
}

describe.skipIf(!hasReplica)("a full crawl of the larger replica", () => {
  test("asks for each page once, and places all text", async () => {
    const { report, stats, db } = await replica();
    expect(report).toMatchObject({ ok: true, failed: 0, unplaced: [] });
    expect(stats.repeated).toEqual([]);
    expect(lostText(db).lost).toEqual([]);
  });

  test.each(["kobetsu", "joho"])("has every row of %s as one document, with its title and parts", async (name) => {
    const byPath = Map.groupBy(await corpus(), ({ path }) => path);
    const db = new Database((await replica()).db, { readonly: true });
    const read = db.query("SELECT file.key FROM entries, json_each(reading, '$.files') AS file").values().flat();
    const contents = db.query("SELECT path FROM pages WHERE path LIKE '%/tsutatsu/kihon/%/01.htm'").values().flat();
    db.close();
    const held = new Set([...read, ...contents]);
    const wrong = key(name).filter(({ path, title, parts }) => {
      const documents = byPath.get(path) ?? [];
      // A table of contents is no document.
      const isThere =
        path.endsWith("/sake/01.htm") || (documents.length === 1 && letters(documents[0].title) === letters(title));
      return !isThere || parts.split(" ").some((part) => part && !held.has(part));
    });
    expect(
      wrong.map(({ path, title, parts }) => [
        path,
        title,
        byPath.get(path)?.map((each) => each.title),
        parts.split(" ").filter((part) => part && !held.has(part)),
      ]),
    ).toEqual([]);
  });

  test("has the clauses of the three books, with their pages and captions", async () => {
    const line = (book, number, caption, path) => `${book} ${numberKey(number)} ${letters(caption)} ${path}`;
    const ours = (await corpus())
      .filter(({ taxonomy, appendix }) => Object.values(BOOKS).includes(taxonomy) && !appendix)
      .map(({ taxonomy, docId, title, path }) => line(taxonomy, docId, title, path));
    const theirs = key("clauses")
      .filter(({ book }) => book in BOOKS)
      .map(({ book, number, caption, path }) => line(BOOKS[book], number, caption, path));
    expect([...new Set(theirs).difference(new Set(ours))]).toEqual([]);
  });

  test("opens every clause of the key by its name and number, and verifies it", async () => {
    const { call } = await (await replica()).serve();
    const rows = key("clauses").map((row) => ({ ...row, cited: `${row.book.replace(/通達$/, "")}通達${row.number}` }));
    const wrong = [];
    for (const { cited, caption, path } of rows) {
      const { title, text = "", sourceUrl = "", address } = await call("nta_get", { citation: cited });
      const opening = address ? text.split("\n")[0] : title;
      if (!sourceUrl.endsWith(path) || letters(opening) !== letters(caption)) wrong.push([cited, opening]);
    }
    expect(wrong).toEqual([]);
    const { summary } = await (await replica()).json("verify", { stdin: rows.map(({ cited }) => cited).join("。\n") });
    expect(Object.keys(summary).sort()).toEqual(["deleted", "found"]);
    expect(summary.found + summary.deleted).toBe(rows.length);
  });

  test("reports the dead links of the two kinds", async () => {
    const { report, site } = await replica();
    const reported = new Set(report.missing_urls.map((url) => url.replace(site.url, "")));
    const dead = key("missing").filter(({ kind }) => kind === "kobetsu" || kind === "joho");
    expect(dead.map(({ path }) => path).filter((path) => !reported.has(path))).toEqual([]);
  });

  test("marks what is abolished, and the old editions", async () => {
    const named = async (citation) => (await corpus()).find((each) => each.citation === citation);
    for (const citation of [
      "個別通達 hojin/870616",
      "個別通達 kansetsu/20180606",
      "通算通達2-15",
      "個別通達 shotoku/shinkoku/860709/00",
      "通算通達前文",
    ])
      expect(await named(citation)).toMatchObject({ deleted: 1 });
    for (const citation of [
      "情報 sonota/jirei/07denshi",
      "情報 hyoka/150615",
      "個別通達 hyoka/130603",
      "情報 shotoku/shinkoku/230707",
    ])
      expect(await named(citation)).toMatchObject({ deleted: 0, superseded: 1 });
    for (const citation of ["個別通達 hyoka/r06/2406", "情報 shotoku/shinkoku/241130", "個別通達 chosyu/150302"])
      expect(await named(citation)).toMatchObject({ deleted: 0, superseded: 0 });
  });
});
