import { describe, expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readStatuteLinks } from "../../src/citations/in-statutes/read.ts";
import { citationOf } from "../../src/citations/keys.ts";
import { readStatuteReference } from "../../src/citations/statutes.ts";
import { partsLabelled } from "../../src/library/statutes/match.ts";
import { loadedStatute, storedProvisions } from "../../src/library/statutes/stored.ts";
import { plainText } from "../../src/model/wording.ts";
import { documentsIn } from "../../src/sources/egov/documents.ts";
import { USUAL_LAWS } from "../../src/sources/egov/laws.ts";
import { documentOf, documentsOf } from "../../src/store/documents.ts";
import { openStore } from "../../src/store/open.ts";
import { readTsv, SHARED, startServer } from "../support/replica.ts";
import { onCleanUp, workspace } from "../support/workspace.ts";

const EGOV = join(SHARED, "law", "egov");
const serviceOn = async (day) => ({
  HOUKI_NTA_EGOV_URL: (await startServer(join(SHARED, "law", "serve.ts"), "--today", day)).url,
  HOUKI_NTA_TIMEOUT: "60",
});
const abbrOfId = (id) => USUAL_LAWS.find((law) => law.id === id).abbr;
const citationIn = ({ law_id, article }) => abbrOfId(law_id) + article.replaceAll("_", "の").replace(":", "~");

let loading = null;
function loaded() {
  loading ??= (async () => {
    const user = workspace({ env: await serviceOn("2026-08-13") });
    const report = await user.json("download law");
    const store = openStore(user.db);
    onCleanUp(() => store.close());
    const documents = documentsOf(store, "law").map((row) => ({ ...documentOf(store, row), deleted: row.deleted }));
    return { user, report, store, documents, byCitation: new Map(documents.map((each) => [citationOf(each), each])) };
  })();
  return loading;
}

describe.skipIf(!existsSync(EGOV))("the replica of the e-Gov service", () => {
  test("every article of the key has its caption, paragraphs, items and opening words", async () => {
    const { report, documents, byCitation } = await loaded();
    expect(report).toMatchObject({ ok: true, missing: 1 });
    const key = readTsv(join(EGOV, "expected.tsv"));
    expect(documents.filter(({ appendix }) => !appendix)).toHaveLength(key.length);
    const wrong = key.filter((row) => {
      const { content, deleted } = byCitation.get(citationIn(row));
      const distinct = (depth) =>
        new Set(content.blocks.flatMap(({ address }) => (address?.length === depth ? address.join() : []))).size;
      const bare = (text) => text.replace(/\s/g, "");
      return !(
        (!row.caption || `（${content.title}）` === row.caption) &&
        distinct(1) === Number(row.paragraphs) &&
        distinct(2) === Number(row.items) &&
        deleted === Number(row.deleted) &&
        bare(plainText(content.blocks)).includes(bare(row.begins))
      );
    });
    expect(wrong).toEqual([]);
  });

  test("every sentence of every revision in force is in a document", () => {
    for (const { file, law_id } of readTsv(join(EGOV, "manifest.tsv")).filter(
      ({ status }) => status === "CurrentEnforced",
    )) {
      const bytes = Bun.gunzipSync(readFileSync(join(EGOV, "laws", `${file}.gz`)));
      const texts = [...documentsIn(bytes, { id: law_id, abbr: "" }, "/")].flatMap(({ content }) =>
        content.blocks.flatMap((block) => block.rows?.flat() ?? block.text),
      );
      const text = texts.join("").replace(/\s/g, "");
      let at = 0;
      for (const [, sentence] of new TextDecoder()
        .decode(bytes)
        .matchAll(/<Sentence\b[^>]*(?<!\/)>(.*?)<\/Sentence>/gs)) {
        at = text.indexOf(sentence.replace(/<Rt>.*?<\/Rt>|<.*?>|\s/g, ""), at);
        if (at < 0) throw new Error(`${file} lost ${sentence}`);
      }
      expect(at).toBeGreaterThan(0);
    }
  });

  test("every document opens by its own citation", async () => {
    const { store, byCitation } = await loaded();
    // A 附則's lookup reads all its statute's ids, so a tenth of those will do.
    const lost = [...byCitation.keys()].filter((citation, index) => {
      if (/附則\d*$/.test(citation) && index % 10 !== 0) return false;
      const reference = readStatuteReference(citation);
      return !reference || storedProvisions(store, reference).map(citationOf).join() !== citation;
    });
    expect(lost).toEqual([]);
  });

  test("all but one in a thousand references to a loaded statute name a 項 and 号 that exist", async () => {
    const { store, documents, byCitation } = await loaded();
    const links = documents
      .flatMap((each) => (each.appendix ? [] : readStatuteLinks(each)))
      .filter(({ law, article }) => /^\d/.test(article) && loadedStatute(store, law));
    const places = Map.groupBy(links, ({ law, article, paragraph, item }) => [law, article, paragraph, item].join());
    const dangling = [...places.values()].filter(([{ law, article, paragraph, item }]) => {
      const blocks = byCitation.get(loadedStatute(store, law).abbr + article)?.content.blocks;
      const labels = [paragraph && `第${paragraph}項`, item?.replace(/^\d+/, "第$&号")].filter(Boolean);
      return !blocks || (labels.length > 0 && partsLabelled(blocks, labels).length === 0);
    });
    expect(links.length).toBeGreaterThan(100_000);
    expect(dangling.flat().length / links.length).toBeLessThan(0.001);
  });

  test("an article names exactly the coming revisions that the key says will change it", async () => {
    const { documents } = await loaded();
    const coming = new Set(
      readTsv(join(EGOV, "manifest.tsv")).flatMap((row) => (row.status === "UnEnforced" ? row.revision_id : [])),
    );
    const key = readTsv(join(EGOV, "changes.tsv")).filter(({ to }) => coming.has(to));
    const ours = documents.flatMap(({ taxonomy, docId, appendix, content }) =>
      (content.coming ?? []).flatMap(({ id, adds = [] }) =>
        (appendix ? adds.filter((each) => /^\d/.test(each)) : [docId]).map((each) => `${taxonomy}${each} ${id}`),
      ),
    );
    expect(ours.sort()).toEqual(key.map((row) => `${citationIn(row)} ${row.to}`).sort());
  });

  test("downloads on two days find the amendments of the key", async () => {
    const [from, to] = ["2026-03-31", "2026-08-13"];
    const laws = ["法法", "消法", "相法", "通法", "徴法", "印法"];
    const user = workspace();
    for (const day of [from, to])
      expect((await user.json(`download law --law ${laws}`, { env: await serviceOn(day) })).ok).toBe(true);
    const enforcedOn = new Map(
      readTsv(join(EGOV, "manifest.tsv")).map((row) => [row.revision_id, row.enforcement_date]),
    );
    const key = readTsv(join(EGOV, "changes.tsv")).filter(
      (row) => laws.includes(abbrOfId(row.law_id)) && enforcedOn.get(row.to) > from && enforcedOn.get(row.to) <= to,
    );
    const { changes, total } = await user.json("changes --since 2020-01-01 --limit 200");
    expect(changes).toHaveLength(total);
    const articles = changes.filter(({ clauseNumber }) => /^\d/.test(clauseNumber)).map(({ citation }) => citation);
    expect(articles.sort()).toEqual([...new Set(key.map(citationIn))].sort());
  });

  test("the everyday question finds its article and the order under it", async () => {
    const { user } = await loaded();
    const { results } = await user.json("search 役員退職金はいくらまで損金 --kind law --limit 2");
    expect(results.map(({ citation }) => citation).sort()).toEqual(["法令70", "法法34"]);
    expect((await user.json("get 所得税法第八十九条第一項")).text).toContain("四千万円を超える金額 | 百分の四十五");
  });
});
