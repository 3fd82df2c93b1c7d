import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import fc from "fast-check";
import { splitAddress } from "../../src/citations/address.ts";
import { tribunalPage } from "../../src/demo/decisions.ts";
import { UnreadablePage } from "../../src/formats/unreadable.ts";
import { outlined } from "../../src/sources/kfs/outline.ts";
import { pageOf } from "../../src/sources/kfs/page.ts";
import saiketsu from "../../src/sources/kfs/saiketsu.kind.ts";
import { recitalsIn } from "../../src/sources/kfs/sections.ts";
import { summariesOn } from "../../src/sources/kfs/summaries.ts";
import { passagesOf } from "../../src/store/passages.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";

const DECISION = "/service/JP/126/01/index.html";
const TOPIC = "/service/MP/02/0101000000.html";
const FINDING = "当審判所の判断";

function userOf(site = sampleSite()) {
  return { ...workspace({ site, env: { HOUKI_NTA_KFS_URL: site.url } }), site };
}

async function loadedUser(site, words = "download saiketsu") {
  const user = userOf(site);
  expect((await user.json(words)).failures).toEqual([]);
  return user;
}

const loaded = loadedUser();
const get = async (citation) => (await loaded).json(["get", citation]);
const verify = async (text) => (await (await loaded).json("verify", { stdin: text })).citations;
const parsed = (...lines) =>
  pageOf({
    path: DECISION,
    body: Buffer.from(tribunalPage("見本", ...lines)),
    site: saiketsu.site,
    origin: "http://x",
  });
const sectionsOf = (...lines) => outlined(parsed(...lines).blocks.slice(1), FINDING).map(({ section }) => section);

describe("reading", () => {
  test("SPEC-NTA-SAIKETSU-001 a decision has what its index, its 要旨 and its 別紙 say", async () => {
    const decision = await get("裁決 126/01");
    expect(decision).toMatchObject({
      title: "従業員の慰安旅行の費用は給与に当たらないとした事例【見本】",
      issuedAt: "2022-02-07",
      place: ["裁決", "裁決事例集No.126", "所得税法関係", "給与所得　経済的利益"],
    });
    expect(decision.text).toMatch(/^《要旨》\n日程の短い.*第28条.*①3泊4日.*別紙　関係法令の要旨.*第36条/s);
    expect(decision.text).not.toMatch(/トップに戻る|見本のサイト/);
    expect((await get("裁決 126/03")).place[2]).toBe("国税徴収法関係");
    expect((await get("裁決 125/01")).title).toBe("令和3年11月5日裁決（交際費）");
  });

  test("SPEC-NTA-SAIKETSU-002 a 要旨 stands alone until its full text answers", async () => {
    const old = await get("裁決事例集 No.4 - 14頁");
    expect(old).toMatchObject({ citation: "裁決 4/p14", issuedAt: "1972-05-12" });
    expect(old.content_notes.join()).toContain("要旨だけ");
    const site = sampleSite();
    const page = site.pages.get(DECISION);
    site.pages.delete(DECISION);
    const user = await loadedUser(site);
    expect((await user.json("get 裁決 126/01")).sections).toEqual(["要旨", "参照条文", "参考判決・裁決"]);
    site.pages.set(DECISION, page);
    expect((await user.json("download saiketsu")).withdrawn).toBe(0);
    expect((await user.json("get 裁決 126/01")).sections).toContain(FINDING);
    site.pages.delete(DECISION);
    await user.json("download saiketsu");
    expect((await user.json("get 裁決 126/01")).sections).toContain(FINDING);
  });

  test("a decision that only its 要旨 links to is read in full", async () => {
    const site = sampleSite();
    site.edit("/service/JP/idx/126.html", /<div class="article">.*?126\/01.*/, "");
    const decision = await (await loadedUser(site)).json("get 裁決 126/01");
    expect(decision.sourceUrl).toEndWith(DECISION);
    expect(decision.sections).toEqual(expect.arrayContaining(["要旨", FINDING]));
  });

  test("one title can have several 要旨, and a decision that one refers to opens none", () => {
    const dated = (id, mark = "▼ ") => `<p>${mark}<a href="/service/JP/${id}/index.html">平成24年7月5日</a></p>`;
    const page = parsed(
      "<h2>題</h2>",
      dated("88/01"),
      "一つ目。",
      "《参考判決・裁決》",
      dated("86/02", ""),
      dated("88/02"),
      "二つ目。",
    );
    expect(summariesOn(page).map(({ decision }) => decision.slice(12, 17))).toEqual(["88/01", "88/02"]);
  });

  test.each([
    [["<h2>2　主張</h2>", "<h3>（1）請求人ら</h3>", "イ　結論", "違法である。"], "請求人の主張"],
    [["<h2>3　争点1について</h2>", "イ　主張", "原処分庁", "イ　適法である。", "ロ　適法である。"], "原処分庁の主張"],
    [["<h2>3　争点1について</h2>", "イ　主張", "原処分庁請求人", "ロ　判断", "適法である。"], FINDING],
    [["2　主張", "(1)　請求人の主張", "違法である。"], "請求人の主張"],
    [["<h2>3　判断</h2>", "<h3>(2)　請求人の主張</h3>", "理由がない。"], FINDING],
    [["<h2>3　判断</h2>", "イ　請求人は、次のとおり主張する。", "(イ)　違法である。"], "審判所が引用した当事者の主張"],
    [
      ["<h2>3　判断</h2>", "イ　請求人は、次のとおり主張する。", "(イ)　違法である。", "しかしながら、適法である。"],
      FINDING,
    ],
    [
      ["<h2>3　主張及び判断</h2>", "<table><tr><th>請求人<th>原処分庁<tr><td>違法。<td>適法。</table>", "適法である。"],
      FINDING,
    ],
    [["<h2>3　判断</h2>", "適法である。", "別紙2　当事者の主張", "請求人原処分庁"], "当事者の主張"],
  ])("SPEC-NTA-SAIKETSU-006 %j ends in %s", (lines, section) => {
    expect(sectionsOf(...lines).at(-1)).toBe(section);
  });

  test("SPEC-NTA-SAIKETSU-006 a claim that the finding repeats is cut from the answer", () => {
    const claimed = (line) => recitalsIn(line).flatMap(({ text, section }) => (section ? text : []));
    expect(claimed("売買と認められる。請求人は、贈与である旨主張するが、採用できない。")).toEqual([
      "請求人は、贈与である旨主張するが、",
    ]);
    expect(claimed("請求人は、贈与である旨主張する（上記3の(1)）。")).toHaveLength(1);
    expect(claimed("請求人が主張する事情は、判断を左右しない。")).toEqual([]);
  });

  test("any mix of markup keeps every sentence, or is refused", () => {
    const pieces = [
      "<h2>2　主張</h2>",
      "<h3>(1)　判断</h3>",
      "イ　主張",
      "請求人",
      "別紙1",
      "<table><tr><th>請求人<th>原処分庁<tr><td>",
    ];
    const markup = fc.constantFrom(...pieces, "<td>", "</table>", "<ul><li>", "<br>", "<div>", "</div>", "文");
    const property = fc.property(fc.array(markup, { maxLength: 40 }), (parts) => {
      const lines = parts.map((part, at) => (part === "文" ? `第${at}の文である。` : part));
      try {
        const text = JSON.stringify(outlined(parsed(...lines).blocks, FINDING));
        for (const line of lines.filter((each) => each.endsWith("。"))) expect(text).toContain(line);
      } catch (error) {
        if (!(error instanceof UnreadablePage)) throw error;
      }
    });
    fc.assert(property, { seed: 14, numRuns: 500 });
  });

  test("however often the speaker changes, passages fit their rows and hold one speaker each", () => {
    const blocks = Array.from({ length: 2000 }, (_, at) => ({
      type: "paragraph",
      indent: 1,
      ...(at % 2 ? { text: "甲".repeat(50), section: FINDING } : { text: "乙".repeat(50), section: "請求人の主張" }),
    }));
    const [passages] = passagesOf({ kind: "saiketsu", content: { title: "", blocks } }, 240, 16);
    expect(passages.length).toBeLessThanOrEqual(240);
    expect(passages.filter(({ text }) => text.includes("甲") && text.includes("乙"))).toEqual([]);
    expect(passages.map(({ text }) => text.replaceAll("\n", "")).join("")).toHaveLength(100_000);
  });
});

describe("get", () => {
  test.each([
    "125/01",
    "裁決 125/1",
    "令和3年11月5日裁決",
    "国税不服審判所 令和３年１１月５日付裁決（裁決事例集No.125）",
    "（令3.11.5裁決、裁決事例集No.125　14頁）",
    "令和三年十一月五日裁決",
    "R3.11.5裁決",
    "裁決 2021-11-05",
    "裁決事例集125集14頁",
    "https://www.kfs.go.jp/service/JP/125/01/",
  ])("SPEC-NTA-SAIKETSU-003 %s", async (citation) => {
    expect((await get(citation)).citation).toBe("裁決 125/01");
  });

  test("SPEC-NTA-SAIKETSU-003 a shared date, a volume or an inner page lists the candidates", async () => {
    const candidates = async (citation) => (await get(citation)).candidates.map(({ citation }) => citation);
    expect(await candidates("令和4年2月7日裁決")).toEqual(["裁決 126/01", "裁決 126/03"]);
    expect(await candidates("裁決事例集No.126")).toEqual(["裁決 126/01", "裁決 126/03"]);
    expect(await candidates("裁決事例集No.125 20頁")).toEqual(["裁決 125/01"]);
  });

  test("SPEC-NTA-SAIKETSU-004 a section opens alone", async () => {
    const finding = await get(`令和3年11月5日裁決 ${FINDING}`);
    expect(finding).toMatchObject({ address: FINDING, sections: [FINDING] });
    expect(finding.text).toContain("交際費等に当たる");
    expect(finding.text).not.toContain("広告宣伝費");
    expect((await get("126/01 請求人の主張")).text).toMatch(
      /^3　争点についての主張\n〔ここから請求人の主張〕\n請求人\n[^\n]+$/,
    );
    expect((await get("裁決 125/01 請求人の主張")).address).toBe("当事者の主張");
    expect((await get("裁決 126/01 判断 (2)イ")).address).toBe(`${FINDING} 4(2)イ`);
    expect((await get("裁決 126/01 別紙")).text).toContain("第36条");
    expect((await get("裁決 126/03 要旨")).available_addresses).toEqual([FINDING]);
  });

  test("SPEC-NTA-SAIKETSU-009 responses say what a decision binds, and that its law is of its day", async () => {
    const { legal_status } = await get("裁決 126/01");
    expect(legal_status).toMatchObject({ binds_tax_office: false, binds_courts: false });
    expect(legal_status.note).toMatch(/その事件に限って.*当時のもの/);
    const user = await loaded;
    const citing = await user.json("cited-by 措法61の4 --kind saiketsu");
    expect(citing.results).toMatchObject([{ citation: "裁決 125/01", section: FINDING }]);
    expect(citing.note).toContain("当時のもの");
    expect((await user.json("cited-by 裁決 125/01")).results).toMatchObject([{ citation: "裁決 126/01" }]);
  });
});

describe("search", () => {
  test("a hit of any kind has the address of its passage", async () => {
    const user = await loadedWorkspace();
    const [hit] = (await user.json("search all 帳簿を二重に作る --kind jimu-unei")).results;
    expect(hit.address).toBe("第1章");
    expect((await user.json(["get", `${hit.citation} ${hit.address}`])).text).toContain("帳簿を二重に作る");
    expect(splitAddress("相基通42-11 2")).toEqual({ whole: "相基通42-11", address: "2" });
  });

  test("SPEC-NTA-SAIKETSU-005 a hit names its section, and prefers the finding", async () => {
    const { call } = await (await loaded).serve();
    const hit = async (keyword) => (await call("nta_search", { keyword, kind: "saiketsu" })).results[0];
    const finding = await hit("観劇");
    expect(finding.section).toBe(FINDING);
    expect((await call("nta_get", { citation: `${finding.citation} ${finding.address}` })).text).toContain("観劇");
    expect((await hit("親睦行事")).snippet).toStartWith("〔請求人の主張〕");
    expect((await hit("広告宣伝費")).snippet).toStartWith("〔当事者の主張〕");
    expect((await hit("豪華")).snippet).toMatch(/^〔審判所が引用した当事者の主張〕.*主張する。$/);
  });

  test("SPEC-NTA-SAIKETSU-012 other kinds keep their order, and decisions lead when asked for", async () => {
    const user = await loadedUser(sampleSite(), "download tsutatsu tax-answer");
    const found = async (words) => (await user.json(`search all ${words}`)).results.map(({ citation }) => citation);
    const before = await found("社員旅行の費用は給与か");
    await user.json("download saiketsu");
    const after = await found("社員旅行の費用は給与か");
    expect(after[0]).toBe(before[0]);
    expect(before).toEqual(expect.arrayContaining(after.filter((citation) => !citation.startsWith("裁決"))));
    expect((await found("慰安旅行の費用が給与か争われた裁決"))[0]).toBe("裁決 126/01");
  });
});

describe("verify", () => {
  test.each([
    ["裁決 126/01は「社会通念上一般的な行事と認められる」と判断した。", "found"],
    ["裁決 126/01は「社会通念上一般的な行事とは認められない」と判断した。", "quote_mismatch"],
    ["裁決 126/01において、審判所は「その金額にかかわらず全額が給与に当たる」と判断した。", "quote_mismatch"],
    ["「不特定多数に向けた宣伝であるから広告宣伝費である」とした令和3年11月5日裁決がある。", "quote_mismatch"],
    ["「海外への渡航は常に豪華な行事である」と判断されている（裁決 126/01）。", "quote_mismatch"],
    ["裁決 126/01で、原処分庁は「その金額にかかわらず全額が給与に当たる」と主張した。", "found"],
    ["裁決 126/01 9(9)イ", "not_found"],
    ["裁決 4/p14は「社宅の賃料はどんな場合も課税されない」と判断した。", "not_loaded"],
  ])("SPEC-NTA-SAIKETSU-007 %s is %s", async (draft, status) => {
    expect(await verify(draft)).toMatchObject([{ status }]);
  });

  test.each([
    ["令和2年3月4日裁決", "out_of_scope"],
    ["令和3年11月5日裁決（東裁（法）令3第24号）", "out_of_scope"],
    ["令和3年11月5日非公開裁決", "out_of_scope"],
    ["関裁（所）平6第243号", "out_of_scope"],
    ["裁決事例集No.125", "out_of_scope"],
    ["裁決 150/01", "out_of_scope"],
    ["裁決 126/02", "not_found"],
    ["令和3年2月30日裁決（裁決事例集No.122）", "not_found"],
    ["令3.11.6裁決、裁決事例集No.125 14頁", "not_found"],
  ])("SPEC-NTA-SAIKETSU-008 %s is %s", async (draft, status) => {
    expect(await verify(draft)).toMatchObject([{ text: draft, status }]);
  });

  test("a mere date cites nothing, and a shared one takes no decision's title", async () => {
    expect(await verify("令和4年2月7日付の更正処分について、裁決を待つ。")).toEqual([]);
    const [shared] = await verify("令和4年2月7日裁決");
    expect(shared.candidates).toHaveLength(2);
    expect(shared.title).toBeUndefined();
  });
});

describe("the site", () => {
  test.each([
    ["a decision with a line of text", DECISION, /<h2>.*(?=<\/div><div id="side")/s, "<p>準備中です。</p>"],
    ["a decision that stops before its finding", "/service/JP/125/01/index.html", "ロ　判断", "ロ　続き"],
    ["a volume whose links have changed", "/service/JP/idx/126.html", "126/01/index.html", "126/01.php"],
    ["a topic with half of its 要旨", TOPIC, /<h2 class="likeH3" id="a126">.*(?=<\/div><div id="side")/s, ""],
    ["a list of volumes with none", "/service/JP/index.html", /idx\//g, "vol/"],
  ])("SPEC-NTA-SAIKETSU-010 %s is a failure", async (_, path, from, to) => {
    const user = userOf();
    user.site.edit(path, from, to);
    const { code, json } = await user.run("download saiketsu");
    expect(code).toBe(1);
    expect(json.failures.map(({ url }) => url)).toContain(user.site.url + path);
  });

  test("SPEC-NTA-SAIKETSU-010 doctor reads a decision and a 要旨", async () => {
    const user = userOf();
    const problems = async () => (await user.json("doctor")).problems.filter((each) => each.includes("裁決"));
    expect(await problems()).toEqual([]);
    user.site.edit(DECISION, 'id="main"', 'id="body"');
    expect(await problems()).toHaveLength(1);
  });

  test("a dead topic is a dead link, and takes no 要旨 away", async () => {
    const user = await loadedUser();
    user.site.pages.delete(TOPIC);
    expect(await user.json("download saiketsu")).toMatchObject({ ok: true, amended: 0, withdrawn: 0 });
    expect((await user.json("get 裁決 126/01")).sections).toContain("要旨");
  });

  test("SPEC-NTA-SAIKETSU-011 a changed 要旨 amends its decision, and a snapshot carries all of it", async () => {
    const user = await loadedUser();
    expect(await user.json("download saiketsu")).toMatchObject({ unchanged: 4, amended: 0 });
    user.site.edit(TOPIC, "日程の短い", "日程が短い");
    expect(await user.json("download saiketsu")).toMatchObject({ unchanged: 3, amended: 1 });
    expect(JSON.stringify(await user.json("history 裁決 126/01"))).toContain("日程");
    const file = join(user.home, "nta.snapshot");
    await user.json(["export", file]);
    const other = workspace();
    await other.json(["import", file]);
    const read = async (reader) => [
      (await reader.json("get 裁決事例集No.125 14頁 判断")).text,
      (await reader.json("search all 豪華")).results[0].section,
    ];
    expect(await read(other)).toEqual(await read(user));
  });
});
