import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { kindNamed } from "../../src/sources/index.ts";
import { headOfficeSpelling } from "../../src/sources/nta/folders.ts";
import { letters, lostText } from "../reading/conservation.ts";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, readTsv, replicaWorkspace, SHARED } from "../support/replica.ts";
import { copyOf } from "../support/sample.ts";

const key = (name) => readTsv(join(SHARED, "site", "expected", `${name}.tsv`));
// The key gives an image in a title as its alt text, where we give the character that it shows.
const titleLetters = (title) =>
  letters(title)
    .replace(/まる(?=\d)/g, "")
    .replaceAll("ほてん", "補塡")
    .toUpperCase();
let stored = null;
async function corpus() {
  stored ??= corpusOf((await replicaWorkspace()).db);
  return stored;
}
const cited = async (citation) => (await corpus()).find((document) => document.citation === citation);

describe.skipIf(!hasReplica)("a full crawl of the replica", () => {
  test("asks for each page once, one at a time, and places all text", async () => {
    const { report, stats } = await replicaWorkspace();
    expect(report).toMatchObject({ ok: true, failed: 0, finished: true, unplaced: [] });
    expect(stats).toMatchObject({ repeated: [], maxConcurrent: 1 });
  });

  test.each(["tax-answer", "qa", "bunshokaitou", "jimu-unei", "kaisei"])(
    "has every %s, with its title and parts",
    async (kind) => {
      const byPath = new Map((await corpus()).filter((each) => each.kind === kind).map((each) => [each.path, each]));
      const db = new Database((await replicaWorkspace()).db, { readonly: true });
      const partsOf = (path) =>
        db
          .query("SELECT reading FROM entries WHERE path = ?")
          .all(path)
          .flatMap(({ reading }) => Object.keys(JSON.parse(reading).files));
      const wrong = key(kind).filter(({ path, title, parts }) => {
        const isPresent = (part) => partsOf(path).includes(part) || byPath.has(part);
        return (
          titleLetters(byPath.get(path)?.title ?? "") !== titleLetters(title) ||
          !parts.split(" ").filter(Boolean).every(isPresent)
        );
      });
      db.close();
      expect(wrong.map((row) => [row.path, row.title, byPath.get(row.path)?.title])).toEqual([]);
      expect([...byPath.keys()].filter((path) => !path.endsWith(".pdf"))).toHaveLength(key(kind).length);
    },
  );

  test("has the key's clauses, with their pages, captions and repeals", async () => {
    const line = (...fields) => fields.join(" ");
    const number = (printed) => printed.normalize("NFKC");
    const ours = (await corpus())
      .filter(({ kind, appendix }) => kind === "tsutatsu" && !appendix)
      .map((each) =>
        line(each.taxonomy, number(each.docId), each.path, titleLetters(each.title), Boolean(each.deleted)),
      );
    const theirs = key("tsutatsu").map((row) =>
      line(row.book, number(row.number), row.path, titleLetters(row.caption), row.status === "deleted"),
    );
    expect([...new Set(theirs).difference(new Set(ours))]).toEqual([]);
    // The key overlooks this one, whose number the page prints with a space inside.
    expect([...new Set(ours).difference(new Set(theirs))]).toEqual([expect.stringMatching(/^措通所得 28の3-2 /)]);
  });

  test("files every document under a tax folder that a download can be narrowed to", async () => {
    const strays = (await corpus()).filter(
      ({ kind, taxonomy }) => kind !== "tsutatsu" && !kindNamed(kind).taxonomies.includes(headOfficeSpelling(taxonomy)),
    );
    expect(strays.map(({ citation }) => citation)).toEqual([]);
  });

  test("reports the key's dead links, and others only if they are dead too", async () => {
    const { report, site } = await replicaWorkspace();
    const reported = new Set(report.missing_urls.map((url) => url.replace(site.url, "")));
    const served = new Set(readTsv(join(SHARED, "site", "manifest.tsv")).map(({ path }) => path));
    expect(key("missing").filter(({ path }) => !reported.has(path))).toEqual([]);
    expect([...reported.intersection(served)]).toEqual([]);
  });

  test("holds all visible text but the furniture", async () => {
    const { lost, pages } = lostText((await replicaWorkspace()).db);
    expect(lost).toEqual([]);
    expect(pages).toBeGreaterThan(5000);
  });

  test("changes nothing when it is run again", async () => {
    const replica = await replicaWorkspace();
    const { added, missing } = replica.report;
    expect(await copyOf(replica).json("download", { env: { HOUKI_NTA_TIMEOUT: "30" } })).toMatchObject({
      added: 0,
      amended: 0,
      restored: 0,
      withdrawn: 0,
      failed: 0,
      unchanged: added,
      missing,
    });
  });

  test.each([
    ["消基通9-1-1", "引渡し"],
    ["消基通21-1-1", "。"],
    ["法基通1-3の2-1", "支配関係"],
    ["所基通36・37共-1", "見積"],
    ["評基通25", "宅地"],
    ["評基通180", "Ⓑ"],
    ["No.5759", "23\\.2.*\\|"],
    ["No.6101", "\n消費税の負担者\n"],
    ["No.6133", "税関相談官"],
    ["No.8001", "災害"],
    ["No.2010", "納税義務"],
    ["No.4402", "贈与"],
    ["No.7400", "法定調書"],
    ["No.1211-1", "住宅"],
    ["文書回答事例 shotoku/250416", "回答内容 \\| "],
    ["事務運営指針 hojin/100703_02", "重加算税"],
    ["事務運営指針 hojin/010601", "独立企業間価格"],
  ])("has %s", async (citation, pattern) => {
    expect((await cited(citation)).text).toMatch(new RegExp(pattern));
  });

  test("dates an answer by its table, and has what is only a PDF", async () => {
    expect(await cited("文書回答事例 shotoku/250416")).toMatchObject({ issuedAt: "2025-04-07" });
    expect(await cited("事務運営指針 pdf/02")).toMatchObject({ hasPdf: 1, title: expect.stringContaining("重加算税") });
    expect(await cited("印基通別表第3")).toMatchObject({ hasPdf: 1, appendix: 1 });
  });

  test("keeps what follows a clause out of it", async () => {
    expect((await cited("評基通43-4")).text).not.toContain("付表10");
    expect(
      (await corpus()).filter(({ kind, text }) => kind === "tsutatsu" && /\n〔[^\n]*関係[)）]〕$/.test(text)),
    ).toEqual([]);
  });
});
