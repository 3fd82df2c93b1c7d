import { expect, test } from "bun:test";
import { samplePages } from "../../src/demo/pages.ts";
import { loadedLawUser } from "../law/service.ts";
import { sampleSite } from "../support/sample.ts";

const user = await loadedLawUser({ nta: sampleSite(samplePages()) });
const mcp = await user.serve();
const entriesOf = async (text) => (await mcp.call("nta_verify_citations", { text })).citations;

/** Each entry in turn: what was found, or else its status. */
async function read(text) {
  const shown = ({ status, citation, address = "" }) =>
    status === "found" ? citation + address.replaceAll(" ", "") : status;
  return (await entriesOf(text)).map(shown).join(" ");
}

test.each([
  ["法法22による。同法34②、同令70、同法999①。", "法法22 法法34第2項 法令70 not_found"],
  ["法法34②、令70、令999", "法法34第2項 法令70 not_found"],
  ["法法34②を受けた令70と、令999もある。", "法法34第2項 法令70 out_of_scope"],
  ["法法34②による。令999もある。法66もある。", "法法34第2項 out_of_scope out_of_scope"],
  ["法法34②、令6改正、令4.2.7、令7年分", "法法34第2項"],
  ["法法34②及び同③、同⑲", "法法34第2項 法法34第3項 not_found"],
  ["法法34①による（同項二）。同項九も。", "法法34第1項 法法34第1項第2号 not_found"],
  ["法法34①一、二、九", "法法34第1項第1号 法法34第1項第2号 not_found"],
  ["法法34①一、一の法人", "法法34第1項第1号"],
  ["法法2十二の八イ、同ロ、同ハ", "法法2第1項第12号の8イ 法法2第1項第12号の8ロ not_found"],
  ["法人税法22条、同34条9項", "法法22 not_found"],
  ["法法34を見る。同条第2項及び第19項を参照。", "法法34 法法34第2項 not_found"],
  ["法法34を見る。同条の2と、同条の2つの要件。", "法法34 法法34の2"],
  ["法法34①は、定額の給与（1号）と届出の給与（3号）を挙げる。", "法法34第1項 法法34第1項第1号 out_of_scope"],
  ["法人税法34条を見る。66条も、第999条も見る。", "法法34 法法66 out_of_scope"],
  ["法法34による。契約書では、第99条に定める。", "法法34"],
  ["法法34は、3項目と、第3号被保険者に関わらない。", "法法34"],
  ["法令70は「法第三十四条第二項（役員給与の損金不算入）に規定する」とし、同条1項も見る。", "法令70 法令70第1項"],
  ["法令69、海上運送法2⑤、同法20②、同令70", "法令69 out_of_scope out_of_scope out_of_scope"],
  ["法基通9-2-32(1)又は同(2)、また同(7)", "法基通9-2-32(1) 法基通9-2-32(2) not_found"],
  ["法基通9-2-32による。同（注）5も見る。", "法基通9-2-32 not_found"],
  ["インボイスQ&A問1・2、9", "インボイスQ&A問1 インボイスQ&A問2 not_found"],
  ["インボイスQ&A問1。同Q&A問2、問9。同問8。", "インボイスQ&A問1 インボイスQ&A問2 not_found not_found"],
  ["インボイスQ&A問1による。端数は問2、例外は問9。", "インボイスQ&A問1 インボイスQ&A問2 out_of_scope"],
  ["インボイスQ&A問1、3万円未満\n問9 当社の場合は", "インボイスQ&A問1"],
  ["Q&A問1による。", "out_of_scope"],
])("SPEC-NTA-VERIFY-019 %j", async (text, expected) => expect(await read(text)).toBe(expected));

test.each([
  "28年改正法附則100①",
  "H28改正法附則100①",
  "28改正法附則100①",
  "法法28年改正法附則100①",
  "法法平28法15附則100①",
  "法人税法附則（平成28年法律第15号）第100条第1項",
  "所得税法等の一部を改正する法律（平成28年法律第15号）附則第100条第1項",
])("SPEC-NTA-VERIFY-020 %s", async (text) => {
  expect(await entriesOf(text)).toMatchObject([{ text, citation: "法法平28法15附則100", address: "第1項" }]);
  expect(await read(`${text}。同条第1項は「全額を損金の額に算入する」と定める。`)).toEndWith(" quote_mismatch");
});

test.each(["28年改正法附則100、101", "28年改正法附則100①、②", "28年改正法附則100による。附則101もある。"])(
  "SPEC-NTA-VERIFY-020 no part of %s passes unread",
  async (text) => expect(await read(text)).toMatch(/^法法平28法15附則100\S* out_of_scope$/),
);

test.each([
  ["法人税法第34条第1項第2号、所基通36-30「五泊六日以内のもの」", "所基通36-30"],
  ["「不相当に高額な部分の金額として省令で定める金額」（所基通36-30、法法34②）", "法法34"],
  ["「500万円を超え」（所基通36-30、法法34②）", "法法34"],
  ["「900万円以下の金額」（法法66）", "法法66"],
  ["法法66「900万円以下の金額」", "法法66"],
  ["法法34②は「不当に高額な部分と認め」る金額を除く。", "法法34"],
  ["法基通9-2-32「職務が大きく変わり、退職したのと同じ事情がないときに支給する給与」", "法基通9-2-32"],
  ["法基通9-2-32「職務が大きく変わり、退職したのと同じ事情があるときに支給する給与」", undefined],
  ["支払者は「損金の額に算入せずに」申告する（法法34③）。", "法法34"],
  ["事業者は「事実を隠して支給する給与の額を」除く（法法34③）。", "法法34"],
  ["事業者は「あらかじめ届け出」た給与を引く（法法34①）。", undefined],
  ["社長は「全額を損金の額に」と望む（法法34③）。", undefined],
  ["法法66の「2段階の税率」", undefined],
])("SPEC-NTA-VERIFY-021 %s", async (text, blamed) => {
  const faults = (await entriesOf(text)).filter(({ status }) => status !== "found");
  expect(faults).toMatchObject(blamed ? [{ citation: blamed, status: "quote_mismatch" }] : []);
});

test("SPEC-NTA-VERIFY-021 the closest sentence is from the source that is blamed", async () => {
  const [, { closest }] = await entriesOf("法法34③、法基通9-2-32「事実を隠さずに支給したもの」");
  expect((await mcp.call("nta_get", { citation: "法基通9-2-32" })).text).toContain(closest);
});

test("SPEC-NTA-VERIFY-022 the text counts the quotations that were compared, and names an absent part as written", async () => {
  const stdin = "法法34③は「事実を隠して支給する」と定め、「損金の額に算入しない」とする。\n法人税法34条1項9号";
  const { stdout } = await user.run("verify --text", { stdin });
  expect(stdout).toContain("1 行目 [実在] 法法34③ 役員給与の損金不算入（引用文 2 件が一致）");
  expect(stdout).toContain("2 行目 [存在しない] 法人税法34条1項9号\n");
  expect(stdout).toContain("法法34①一、法法34①二");
});
