import { expect, test } from "bun:test";
import { letter } from "../../src/demo/markup.ts";
import { wrapped } from "../../src/render/terminal/wrap.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { addListed, KAISEI, KAISEI_INDEX } from "../tools/fixtures.ts";

const site = sampleSite();
addListed(site, KAISEI_INDEX, `${KAISEI}/09/index.htm`, letter("改正", "令和6年4月1日", "甲 | 乙", "丙丙丙 | 丁"));
const user = await loadedWorkspace(site);
const mcp = await user.serve();

test("wrapping loses nothing, and cuts neither a colour code nor an address", () => {
  const url = "https://www.nta.go.jp/law/tsutatsu/kihon/hojin/09/09_02_07.htm";
  const words = ["「", "」", "（", "、", "役員", "ab", "9-2-32", url, "\x1b[1;31m退職\x1b[0m", "\x1b[2m（x）\x1b[0m"];
  let seed = 1;
  const below = (most) => {
    seed = (seed * 48271) % 2147483647;
    return seed % most;
  };
  for (let round = 0; round < 500; round++) {
    const text = Array.from({ length: 40 }, () => words[below(words.length)]).join("");
    const width = 10 + below(80);
    const lines = wrapped(text, width).map((line) => Bun.stripANSI(line));
    expect(lines.join("")).toBe(Bun.stripANSI(text));
    expect(lines.join("\n").split(url).length).toBe(text.split(url).length);
    expect(lines.filter((line) => !line.includes(url) && Bun.stringWidth(line) > width)).toEqual([]);
  }
});

test("paragraphs with a bar in them are not drawn as a table", async () => {
  expect((await user.run("get kaisei shohi/09 --text")).stdout).toContain("\n甲 | 乙\n丙丙丙 | 丁\n");
});

test("SPEC-NTA-STANDING-101 every answer about a deleted clause marks it", async () => {
  const { documents } = await user.json("list tsutatsu");
  const { citation, abbr, clauseNumber } = documents.find(({ standing }) => standing === "deleted");
  expect((await user.json(`search tsutatsu ${citation}`)).hits[0]).toMatchObject({ citation, standing: "deleted" });
  expect((await user.json(`get tsutatsu ${abbr} ${clauseNumber}`)).standing).toBe("deleted");
  expect(await mcp.call("nta_get_tsutatsu", { name: abbr, clause: clauseNumber })).toContain("**状態**: 削除");
  for (const words of ["get", "search tsutatsu"])
    expect((await user.run(`${words} ${citation} --text`)).stdout).toContain("[削除済み]");
});

test("SPEC-NTA-GET-QA-110 a search's docId opens the case", async () => {
  const [{ docId, citation }] = (await user.json("list qa")).documents;
  const get = (args) => mcp.call("nta_get_qa", { ...args, format: "json" });
  for (const typed of [docId, citation]) expect((await get({ docId: typed })).citation).toBe(citation);
  for (const args of [{ docId: "shohi/02" }, { docId, id: "99" }, { docId: "nothing/01/01" }])
    expect((await get(args)).code).toBe("INVALID_ARGUMENT");
});
