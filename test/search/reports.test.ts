// Inputs that other tools got wrong, on the real text.
import { beforeAll, describe, expect, test } from "bun:test";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";

describe.skipIf(!hasReplica)("searching the real text", () => {
  let call = null;
  beforeAll(async () => {
    ({ call } = await (await replicaWorkspace()).serve());
  });
  const answers = async (keyword, limit = 50) => (await call("nta_search_tax_answer", { keyword, limit })).results;
  const clauses = async (keyword, limit = 50) => (await call("nta_search_tsutatsu", { keyword, limit })).hits;
  const everything = (keyword, more) => call("nta_search", { keyword, ...more });
  const citations = (results) => results.map(({ citation }) => citation);

  test("the article about a word comes before those that mention it", async () => {
    expect((await answers("医療費控除"))[0].docId).toBe("1120");
  });

  test.each(["役員", "退職"])("the two-character word %s is ranked, titles first", async (word) => {
    const results = await answers(word);
    const inTitle = results.map(({ title }) => title.includes(word));
    expect(inTitle[0]).toBe(true);
    expect(inTitle).toEqual(inTitle.toSorted((a, b) => b - a));
    expect(citations(await answers(word, 3))).toEqual(citations(results).slice(0, 3));
  });

  test.each([
    "NISA ＮＩＳＡ nisa",
    "e-Tax ｅ－Ｔａｘ",
    "取扱い 取り扱い",
    "見積り 見積もり",
    "貸倒れ 貸し倒れ",
    "寄附金 寄付金",
    "ソフトウエア ソフトウェア",
    "補塡 補てん 補填",
  ])("%s have the same hits", async (spellings) => {
    const [first, ...others] = await Promise.all(
      spellings.split(" ").map(async (word) => citations(await answers(word))),
    );
    expect(first).not.toBeEmpty();
    for (const other of others) expect(other).toEqual(first);
  });

  test("words apart include every hit of them together", async () => {
    const together = citations(await answers("QRコード"));
    expect(together).not.toBeEmpty();
    expect(citations(await answers("QR コード"))).toEqual(expect.arrayContaining(together));
  });

  test("a Latin word is not found inside another", async () => {
    for (const { snippet } of (await everything("IC", { limit: 50 })).results)
      expect(snippet).not.toMatch(/[a-z]<b>ic|<b>ic<\/b>[a-z]/i);
    expect((await everything("NISA")).exact_count).toBeGreaterThan(0);
    expect((await everything("NIS")).exact_count).toBe(0);
  });

  test.each(['"', "a OR b", "%%", "NEAR("])("%s is plain text", async (keyword) => {
    expect(await clauses(keyword)).toEqual([]);
    expect((await everything(keyword)).code).toBeUndefined();
  });

  test("a clause's number puts it first", async () => {
    expect((await clauses("9-2-9"))[0].citation).toBe("法基通9-2-9");
    expect((await everything("法人税基本通達９－２－９")).results[0].citation).toBe("法基通9-2-9");
  });

  test("an abbreviation finds itself and the formal name", async () => {
    const marked = [...(await answers("消法")), ...(await clauses("消法"))].map(({ snippet }) => snippet).join();
    expect(marked).toContain("<b>消法</b>");
    expect(marked).toContain("<b>消費税法</b>");
  });

  test("a word with literal hits is not widened", async () => {
    for (const { snippet } of await clauses("適格請求書発行事業者"))
      expect(snippet).toContain("<b>適格請求書発行事業者</b>");
  });

  test("an alias that no document has leads to the Agency's term first", async () => {
    const { hits, search_notes } = await call("nta_search_tsutatsu", { keyword: "インボイス", book: "消基通" });
    expect(hits[0].title).toContain("適格請求書");
    expect(search_notes[0]).toContain("適格請求書");
  });

  test.each([
    ["住宅ローン控除", "住宅借入金等特別控除"],
    ["役員報酬", "役員給与"],
    ["仮想通貨", "暗号資産"],
  ])("%s leads to %s", async (word, term) => {
    const { results, expanded } = await everything(word, { limit: 5 });
    expect(expanded[0]).toEqual({ word, terms: expect.arrayContaining([term]) });
    expect(results.map(({ title, snippet }) => title + snippet).join()).toContain(term);
  });

  test("a question gets the article and the clause behind it", async () => {
    expect(citations((await everything("社員旅行は何泊まで経費？")).results).slice(0, 3)).toEqual(
      expect.arrayContaining(["No.2603", "所基通36-30"]),
    );
  });

  test("one page mixes kinds, and later pages continue it", async () => {
    const whole = (await everything("役員の退職金", { limit: 40 })).results;
    expect(new Set(whole.slice(0, 10).map(({ docType }) => docType)).size).toBeGreaterThanOrEqual(3);
    const pages = await Promise.all([0, 10, 20, 30].map((offset) => everything("役員の退職金", { offset })));
    expect(citations(pages.flatMap(({ results }) => results))).toEqual(citations(whole));
    expect(whole.map(({ score }) => score)).toEqual(whole.map(({ score }) => score).toSorted((a, b) => b - a));
  });

  test.each(["asdfghjkl", "今日の天気はどうですか", "量子力学の波動関数", "ほげほげふがふが", "存在しない語句"])(
    "%s finds nothing",
    async (keyword) => {
      expect((await everything(keyword)).results).toEqual([]);
    },
  );
});
