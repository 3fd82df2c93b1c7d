import { describe, expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { plainText } from "../../src/model/wording.ts";
import { documentOf, documentsOf } from "../../src/store/documents.ts";
import { openStore } from "../../src/store/open.ts";
import { readTsv, SHARED, startServer } from "../support/replica.ts";
import { workspace } from "../support/workspace.ts";

const KFS = join(SHARED, "law", "kfs");
let downloading = null;

async function download() {
  const { url } = await startServer(join(SHARED, "law", "serve.ts"));
  const user = workspace({ env: { HOUKI_NTA_KFS_URL: url, HOUKI_NTA_TIMEOUT: "30" } });
  const report = await user.json("download saiketsu");
  const store = openStore(user.db);
  const documents = new Map(documentsOf(store, "saiketsu").map((row) => [row.docId, documentOf(store, row)]));
  store.close();
  return { user, report, documents };
}

const downloaded = () => (downloading ??= download());
const letters = (text) => text.replace(/[^\p{sc=Han}ぁ-ん]/gu, "");

describe.skipIf(!existsSync(KFS))("the tribunal's replica", () => {
  test("every decision of the key is there, with its date, tax, page and title", async () => {
    const { report, documents } = await downloaded();
    expect(report).toMatchObject({ ok: true, failures: [], unplaced: [], unfollowed: [] });
    for (const { volume, number, date, tax, page, title } of readTsv(join(KFS, "expected.tsv"))) {
      const { content } = documents.get(`${volume}/${number}`);
      expect([content.issuedAt, ...content.place.slice(0, 2)]).toEqual([
        date,
        `裁決事例集No.${volume}${page && ` ${page}頁`}`,
        tax,
      ]);
      if (title) expect(content.title).toBe(title);
    }
  });

  test("every 要旨 is in its decision or stands alone, with its 参照条文", async () => {
    const { documents } = await downloaded();
    for (const summary of readTsv(join(KFS, "expected-summaries.tsv"))) {
      const id = /\d+\/\d+/.exec(summary.full_text)?.[0] ?? summary.citation.match(/\d+/g).join("/p");
      const { blocks, issuedAt } = documents.get(id).content;
      expect(issuedAt).toBe(summary.date);
      expect(blocks.some(({ section }) => section === "要旨")).toBe(true);
      const provisions = blocks.filter(({ section, type }) => section === "参照条文" && type !== "heading");
      expect(provisions.map(({ text }) => text).join(" ; ")).toBe(summary.参照条文);
    }
  });

  test("no sentence of a decision's page is lost", async () => {
    const { documents } = await downloaded();
    const pages = await new Bun.Archive(await Bun.file(join(KFS, "pages.tar.gz")).bytes()).files();
    const lost = [];
    for (const [path, file] of pages) {
      const id = /JP\/(\d+\/\d+)\//.exec(path)?.[1];
      if (!id) continue;
      const html = new TextDecoder("shift_jis").decode(await file.bytes());
      const text = letters(plainText(documents.get(id).content.blocks));
      const body = html.slice(html.indexOf("</h1>"), html.indexOf('id="side"'));
      for (const run of body.split(/<[^>]*>|&#\d+;/))
        if (run.includes("。") && !text.includes(letters(run))) lost.push([id, run]);
    }
    expect(lost).toEqual([]);
  });

  test("the question on ふるさと納税 finds its decision, by the finding", async () => {
    const { user } = await downloaded();
    const { results } = await user.json("search ふるさと納税の返礼品は一時所得か --kind saiketsu");
    expect(results[0]).toMatchObject({ citation: "裁決 126/02", section: "当審判所の判断" });
    expect((await user.json("get 令和4年2月7日裁決")).citation).toBe("裁決 126/02");
    expect((await user.json("cited-by 所法34 --kind saiketsu")).results.map(({ docId }) => docId)).toContain("126/02");
  });
});
