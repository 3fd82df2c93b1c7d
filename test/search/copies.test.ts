import { beforeAll, expect, test } from "bun:test";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";

const named = (tax) => `文書回答事例 ${tax}/250416`;

let call = null;
beforeAll(async () => {
  const site = sampleSite();
  const original = "/law/bunshokaito/shotoku/250416/";
  for (const tax of ["hojin", "shohi", "inshi"]) {
    const folder = original.replace("shotoku", tax);
    for (const file of ["index.htm", "besshi.htm"])
      site.pages.set(folder + file, site.pages.get(original + file).replaceAll(original, folder));
    site.edit("/law/bunshokaito/shotoku/02.htm", "</ul>", `<li><a href="${folder}index.htm">見舞い</a></li></ul>`);
  }
  // The same title and date over another answer.
  site.edit("/law/bunshokaito/inshi/250416/besshi.htm", "非課税", "課税");
  ({ call } = await (await loadedWorkspace(site)).serve());
});

const rulings = ({ results }) =>
  results
    .filter(({ docType }) => docType === "bunshokaitou")
    .map((each) => [each.citation, ...(each.also_filed_as ?? [])]);
const sorted = (lists) => lists.map((list) => list.toSorted()).sort();
const ONCE = [["hojin", "shohi", "shotoku"].map(named), [named("inshi")]];

test("SPEC-NTA-SEARCH-ALL-020 a ruling filed under several taxes is one result, which names the others", async () => {
  const answer = await call("nta_search", { keyword: "見舞い 給付金" });
  expect(sorted(rulings(answer))).toEqual(ONCE);
  expect(answer.exact_count).toBe(2);
});

test("SPEC-NTA-CITED-BY-020 it is one citing document", async () => {
  const answer = await call("nta_cited_by", { citation: "所法9", kind: "bunshokaitou" });
  expect(sorted(rulings(answer))).toEqual(ONCE);
  expect(answer.total).toBe(2);
});

test("the copy shown is that of the tax asked about", async () => {
  expect(rulings(await call("nta_search", { keyword: "消費税の見舞いの給付金" }))[0][0]).toBe(named("shohi"));
});

test.each(["shotoku", "hojin", "shohi"])("the copy under %s opens, and its tax and its id find it", async (tax) => {
  expect((await call("nta_get", { citation: named(tax) })).citation).toBe(named(tax));
  for (const args of [{ keyword: "見舞い 給付金", tax }, { keyword: named(tax) }])
    expect(rulings(await call("nta_search", args))[0][0]).toBe(named(tax));
});
