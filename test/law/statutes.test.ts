import { describe, expect, test } from "bun:test";
import { samplePages } from "../../src/demo/pages.ts";
import { sampleSite } from "../support/sample.ts";
import { lawUser, loadedLawUser, OFFLINE } from "./service.ts";

const nta = sampleSite(samplePages());
const [answer] = [...nta.pages.keys()].filter((path) => path.endsWith("/1120.htm"));
nta.edit(answer, "</h1>", "</h1><p>見本の役員給与については法法34②、法人税法第66条を参照してください。</p>");
const [clauses] = [...nta.pages].find(([, page]) => String(page).includes("常勤の役員が非常勤になったこと。"));
nta.edit(clauses, "非常勤になったこと。", "非常勤になったこと（28年改正法附則第100条第1項）。");
const user = await loadedLawUser({ nta });
const citations = (list) => list.map(({ citation }) => citation);

describe("get", () => {
  test("SPEC-NTA-LAW-001 an article has its place, its revision, and binds everyone", async () => {
    expect(await user.get("法法34")).toMatchObject({
      citation: "法法34",
      docType: "law",
      title: "役員給与の損金不算入",
      place: ["法人税法", "第一編　見本の法人税", "第三章　損金の額の計算"],
      revision: { id: "340AC0000000034_20240401_000000000000000", enforced_on: "2024-04-01" },
      legal_status: { binds_citizens: true, binds_courts: true, binds_tax_office: true },
      previous: { citation: "法法22" },
      next: { citation: "法法34の2" },
    });
    expect((await user.get("法法22")).title).toBe("所得の金額の計算の通則");
    expect((await user.get("法法66")).text).toContain("八百万円以下の金額 | 百分の十九");
    expect((await user.get("法法2十二")).text).toContain("十二　見本法人　傭船を行つている");
    expect((await user.get("法人税法別表2")).citation).toBe("法法別表第二");
    expect((await user.get("法人税法")).citation).toBe("法法目次");
    expect((await user.json("get law 法法34")).citation).toBe("法法34");
    expect((await user.get((await user.get("法法34の2")).sourceUrl)).citation).toBe("法法34の2");
  });

  test("SPEC-NTA-LAW-002 a 項 or 号 comes with its lead-in and nothing else", async () => {
    const { address, text, reference } = await user.get("法法2十二の八ロ");
    expect(address).toBe("第1項 第12号の8 ロ");
    expect(text.split("\n").map((line) => line.slice(0, 4))).toEqual(["この見本", "十二の八", "ロ　共同"]);
    expect(reference).toStartWith("法人税法第2条第12号の8ロ（2024年4月1日施行の版。");
    expect((await user.get("法人税法第34条第1項第1号及び第2号")).address).toBe("第1項");
    expect(await user.get("法法34⑨")).toMatchObject({ code: "ARTICLE_NOT_FOUND" });
    expect(await user.get("法法34②一")).toMatchObject({ code: "ARTICLE_NOT_FOUND" });
    expect(await user.get("法法2十二の九")).toMatchObject({ code: "ARTICLE_NOT_FOUND" });
  });

  test.each(["法法34②③", "法法34②～③", "法法34②-③", "法人税法第34条第2項及び第3項"])(
    "SPEC-NTA-LAW-002 %s opens those paragraphs alone",
    async (citation) => {
      const { address, text } = await user.get(citation);
      expect([address, text.split("\n").map((line) => line[0])]).toEqual(["第2項、第3項", ["２", "３"]]);
    },
  );

  test("SPEC-NTA-LAW-002 only an article with several paragraphs is cited with 第1項", async () => {
    expect((await user.get("法法34①二")).reference).toStartWith("法人税法第34条第1項第2号（");
    expect((await user.run("get 法法2①十二 --text")).stdout).toStartWith("法法2十二 定義");
    expect(await user.get("法法34②⑨")).toMatchObject({ code: "ARTICLE_NOT_FOUND" });
  });

  test("SPEC-NTA-LAW-017 a 附則 that is cited by its amending law's year is linked both ways", async () => {
    expect(citations((await user.get("法法平28法15附則100①")).interpreted_by)).toEqual(["法基通9-2-32"]);
    expect(citations((await user.json("cited-by 28年改正法附則100")).results)).toEqual(["法基通9-2-32"]);
    expect(citations((await user.get("法基通9-2-32")).cites)).toContain("法法平28法15附則100");
    expect((await user.get("28年改正法附則100、101")).failed).toMatchObject([{ citation: "28年改正法附則101" }]);
  });

  test("SPEC-NTA-LAW-003 a number inside a deleted range says deleted", async () => {
    for (const citation of ["法法35", "法法37の2", "法法40②", "法法35~40"])
      expect(await user.get(citation)).toMatchObject({ citation: "法法35~40", standing: "deleted" });
    expect(await user.get("法法2二")).toMatchObject({ standing: "deleted", address: "第1項 第1号~第3号" });
  });

  test("SPEC-NTA-LAW-004 a 附則 opens by citation, never passes for a main article, and ranks low", async () => {
    expect(await user.get("法法100")).toMatchObject({ code: "ARTICLE_NOT_FOUND" });
    for (const citation of [
      "法法平28法15附則100",
      "平成28年改正法附則第100条",
      "法人税法附則（平成二十八年法律第十五号）第百条",
    ])
      expect((await user.get(citation)).citation).toBe("法法平28法15附則100");
    expect((await user.get("法法附則1")).place).toEqual(["法人税法", "附則（制定時）"]);
    expect(await user.get("法法令和元年改正法附則2")).toMatchObject({ citation: "法法令1法16附則", address: "第2項" });
    const found = async (words) => citations((await user.json(["search", "law", words])).results);
    expect((await found("役員給与 損金"))[0]).toBe("法法34");
    expect((await found("役員給与の経過措置"))[0]).toBe("法法平28法15附則100");
  });

  test("SPEC-NTA-LAW-005 an article lists what carries it out and what interprets it", async () => {
    const whole = await user.get("法法34");
    expect(citations(whole.implemented_by)).toEqual(["法令69", "法令70"]);
    expect(citations(whole.interpreted_by)).toContain("No.1120");
    expect(citations((await user.get("法法34②")).implemented_by)).toEqual(["法令70"]);
    expect((await user.get("法法34の2")).cites).toEqual([
      { citation: "法法34", title: "役員給与の損金不算入", addresses: ["第1項 第2号", "第1項"] },
    ]);
    expect((await user.get("法法2十二")).cites).toMatchObject([{ citation: "法法2", addresses: ["第1項 第12号の8"] }]);
    expect((await user.run("get 法法34 --format markdown")).stdout).toContain("- 法令70 過大な役員給与の額");
  });

  test("SPEC-NTA-LAW-006 cited-by keeps to a paragraph or an item", async () => {
    const citing = async (citation) => citations((await user.json(["cited-by", citation])).results);
    expect(await citing("法法34②")).toEqual(["No.1120", "法令70"]);
    expect(await citing("法法34①一")).toEqual(["法令69"]);
    expect(await citing("法法34")).toEqual(expect.arrayContaining(["法法34の2", "法令69", "法令70", "法令71"]));
    expect((await user.run("get 法法34② --text")).stdout).toContain("この項を明記する文書だけ");
    expect(await citing("法法66①")).toEqual(["No.1120"]);
  });

  test("brackets are dimmed on a terminal, and the text is otherwise as it is", async () => {
    const colored = (await user.run("get 法法34① --text", { env: { FORCE_COLOR: "1", COLUMNS: "500" } })).stdout;
    expect(colored).toContain("給与\x1b[2m（退職給与（第三項の規定の適用があるものを除く。）を除く。）\x1b[0mのうち");
  });

  test("the tools of houki-nta-mcp still refer statutes elsewhere", async () => {
    const { call } = await user.serve();
    expect(await call("nta_get_tsutatsu", { name: "法法", clause: "34" })).toMatchObject({ code: "OUT_OF_SCOPE" });
    expect(await call("nta_get", { citation: "法法34②" })).toEqual(await user.get("法法34②"));
  });
});

describe("search", () => {
  const exact = async (...words) =>
    (await user.json(["search", "law", ...words])).results.filter(({ match }) => match === "exact");

  test("SPEC-NTA-LAW-007 digits find numbers in kanji, and っ finds つ, in the statute's own spelling", async () => {
    const [only, ...others] = await exact("1,000万円");
    expect([only.citation, others]).toEqual(["法法34", []]);
    expect(only).toMatchObject({ legal_weight: "binds_everyone", revision: { enforced_on: "2024-04-01" } });
    expect(only.snippet).toContain("<b>千万円</b>");
    expect(citations(await exact("3000万円"))).toEqual(["法法34の2"]);
    expect(citations(await exact("100分の19"))).toEqual(["法法66"]);
    expect(await exact("100分の2")).toEqual([]);
    expect((await exact("傭船を行って"))[0].snippet).toContain("<b>傭船を行つて</b>");
  });

  test("a citation finds its article first, and --law narrows", async () => {
    expect((await user.json("search 法令70")).results[0].citation).toBe("法令70");
    expect(citations(await exact("退職給与", "--law", "法人税法施行令"))).toEqual(["法令70"]);
    expect((await user.json("search law 給与 --law 民法")).code).toBe("DOC_NOT_FOUND");
    expect(citations((await user.json("list law --law 法令")).documents)).toEqual(["法令69", "法令70", "法令71"]);
  });
});

test("SPEC-NTA-LAW-008 verify checks an article, its 項 and its 号, and only in a loaded statute", async () => {
  const expected = {
    法法34: "found",
    法人税法第34条第1項第2号: "found",
    法法2十二の八イ: "found",
    法人税法別表第二: "found",
    法人税法第34条第4項: "not_found",
    "法法34①三": "not_found",
    "法法34①⑦": "not_found",
    法法2十二の八ハ: "not_found",
    法法100: "not_found",
    法法36: "deleted",
    法法34の3: "not_loaded",
    平成28年改正法附則第100条: "found",
    平成28年改正法附則第99条: "out_of_scope",
    法人税法第66条第1項第2号: "out_of_scope",
    旧法人税法第35条: "out_of_scope",
    民法第709条: "out_of_scope",
  };
  const verify = async (who, stdin) => (await who.json("verify -", { stdin })).citations.map(({ status }) => status);
  const draft = Object.keys(expected).join("。\n\n");
  expect(await verify(user, draft)).toEqual(Object.values(expected));
  expect(await verify(user, "法法34③は「事実を隠して支給する給与の額は、益金の額に算入しない」と定めている。")).toEqual(
    ["quote_mismatch"],
  );
  const withoutLaws = lawUser({ nta });
  await withoutLaws.run("download tax-answer");
  expect(new Set(await verify(withoutLaws, draft))).toEqual(new Set(["out_of_scope"]));
  expect((await withoutLaws.json("cited-by 法法34②", OFFLINE)).total).toBe(1);
});
