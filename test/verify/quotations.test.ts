import { expect, test } from "bun:test";
import fc from "fast-check";
import { readCitations } from "../../src/citations/read.ts";
import { foldNumbers } from "../../src/japanese/fold.ts";
import { attributions } from "../../src/verify/attribution.ts";
import { changesNumber, closestSentence, comparable, piecesOf, standsIn } from "../../src/verify/quotation-match.ts";
import { quotationsIn } from "../../src/verify/quotations.ts";
import { unwrap } from "../../src/verify/unwrap.ts";

const WORDS = "旅行の費用は課税しない";

/** The numbers to which words are attributed as verbatim. */
function speakers(draft) {
  const { text } = unwrap(draft.replaceAll("Q", WORDS));
  return attributions(text, readCitations(text))
    .filter(({ isVerbatim }) => isVerbatim)
    .map(({ sources }) => sources.map((source) => source.number ?? source.docId ?? source.article).join("+"))
    .join(" ");
}

test.each([
  ["所基通36-30は「Q」と定める。", "36-30"],
  ["「Q」（所基通36-30）", "36-30"],
  ["「Q。」\n出典：国税庁 タックスアンサーNo.2603", "2603"],
  ["「Q」と定める所基通36-30", "36-30"],
  ["所基通36-30は、所得税法第36条の利益について「Q」とする。", "36-30"],
  ["所基通36-21及び36-30は「Q」とする。", "36-21+36-30"],
  ["所基通36-21は「Q」とし、No.2603は「Q」とする。", "36-21 2603"],
  ["「Q」（所基通36-21）、「Q」（No.2603）", "36-21 2603"],
  ["所基通36-30を見る。同通達は「Q」とする。", "36-30"],
  ["**所基通36-30**は次のとおり定める。\n\n> Q。", "36-30"],
  ["所基通36-30:\n> 「Q」", "36-30"],
  ["> Q。\n>\n> ―― 所基通36-30", "36-30"],
  ["> Q。（所基通36-30）", "36-30"],
  ["### 所基通36-30\n\n「Q。」", "36-30"],
  ["- 所基通36-30\n  - 「Q」", "36-30"],
  ["「No.2603 従業員の旅行」には「Q」とある。", "2603"],
  ["所基通36-30は「法第36条の利益は課税しない」とする。", "36-30"],
  ["所基通36-30は『Q』と定める。", "36-30"],
  ["所基通36-30は「5泊6日」を要件とする。", "36-30"],
  ["「Q」と所基通36-30にある。", "36-30"],
  ["「Q」と、所基通36-21及び36-30は定める。", "36-21+36-30"],
  ["「Q」と所基通36-30には書かれていない。", ""],
  ["「Q」と所基通36-30は別の話である。", ""],
  ['所基通36-30は"Q"と定める。', "36-30"],
  ["所基通36-30は＂Q＂と定める。", "36-30"],
  ["所基通36-30は〝Q〟と定める。", "36-30"],
  ["所基通36-30は”Q”と定める。", "36-30"],
  ['27"の画面。所基通36-30は"Q"と定める。', "36-30"],
  ['{"answer": "所基通36-30は「Q」と定める。"}', "36-30"],
  ["所基通36-30「Q」", "36-30"],
  ["所基通36-21、36-30 「Q」", "36-21+36-30"],
  ["1,所基通36-30,「Q」,2", "36-30"],
  ["所基通36-21\t「Q」\t所基通36-30\t「Q」", "36-21 36-30"],
  ["「Q」 所基通36-30", "36-30"],
  ["所基通36-30,「Q」という社長の発言を記録した議事録を見る。", ""],
  ['{"answer": "所基通36-30「Q」"}', "36-30"],
  ["社長は「所基通36-30は「Q」と定める」と言う。", "36-30"],
  ["所基通36-30がある。社長は「Q」と言う。", ""],
  ["所基通36-30を踏まえ、当社の規程は「Q」と定める。", ""],
  ["所基通36-30について「Q」との質問を受けた。", ""],
  ["所基通36-30に「Q」とは書かれていない。", ""],
  ["所基通36-30は「Q」という趣旨である。", ""],
  ["所基通36-30は、いわゆる「社員旅行の4泊5日ルール」の根拠である。", ""],
  ["No.1120「医療費控除のあらましについて」を参照。", ""],
  ["- 所基通36-30\n- 「Q」", ""],
  ["- 「Q」\n- 所基通36-30", ""],
  ["根拠: 所基通36-30\n結論: 「Q」", ""],
  ["所基通36-30\n\n> 個別の判断は税理士に相談すること。", ""],
])("attribution in %j", (draft, expected) => expect(speakers(draft)).toBe(expected));

test("only the outermost closed brackets quote", () => {
  expect(quotationsIn("「開く「外の「内」側」と」」「残").map(({ text }) => text)).toEqual(["開く「外の「内」側」と"]);
  expect(quotationsIn("「開いたまま、「閉じる」").map(({ text }) => text)).toEqual(["閉じる"]);
});

test.each([
  ["法第９条の額は、\n　3000万円まで", true],
  ["法第9条《非課税》の額は，3,000万円", true],
  ["36-30 法第9条……とする。", true],
  ["法第9条（中略）とする", true],
  ["とする…法第9条", false],
  ["000万円まで", false],
  ["額は、300", false],
  ["3,000万円までとしない", false],
])("whether %j stands in a text", (quote, stands) => {
  expect(standsIn(piecesOf(quote), comparable("法第9条《非課税》の額は、3,000万円までとする。"))).toBe(stands);
});

test.each([
  ["50％以上", true],
  ["0パーセント以上", false],
  ["5倍", false],
  ["1.5倍", true],
])("whether the amount %j stands in a text", (quote, stands) => {
  expect(standsIn(piecesOf(quote), comparable("50パーセント以上で1.5倍まで"))).toBe(stands);
});

test.each([
  ["旅行の期間が3泊4日以内", true],
  ["旅行期間は3泊4日以内", true],
  ["旅行期間は4泊5日以内", false],
  ["3泊4日", false],
])("whether %j is a copy with another number", (quote, isChanged) => {
  expect(changesNumber(piecesOf(quote), comparable("旅行の期間が4泊5日以内のもの"))).toBe(isChanged);
});

test("a quotation may drop a definition, but not an exception", () => {
  const stands = (text) => standsIn(piecesOf("役員の給与"), comparable(text));
  expect(["役員（以下「甲」という。）の給与", "役員（社長を除く。）の給与"].map(stands)).toEqual([true, false]);
});

test("the closest sentence shares the most wording", () => {
  expect(closestSentence(piecesOf("旅行は5泊まで"), "記念品は除く。旅行（海外を含む。）は4泊までとする。以上。")).toBe(
    "旅行（海外を含む。）は4泊までとする。",
  );
});

test("a citation is read wherever a line breaks in it", () => {
  for (const [written, number] of [
    ["法人税基本通達9-2-32の2", "9-2-32の2"],
    ["タックスアンサーNo.1120", "1120"],
    ["所基通36・37共-1", "36・37共-1"],
  ]) {
    for (let at = 1; at < written.length; at++) {
      const { text } = unwrap(`${written.slice(0, at)}\n${written.slice(at)}によれば`);
      expect([at, readCitations(text).map((citation) => citation.number ?? citation.docId)]).toEqual([at, [number]]);
    }
  }
});

test.each([
  ["法基通9-2-3\n2. 次の項目", "9-2-3"],
  ["法基通9-2-3\n- 2つ目", "9-2-3"],
  ["所基通36-21\n37-1は別", "36-21"],
  ["法基通9-2-3\n2026年の改正", "9-2-3"],
  ["**法基通** `9-2-32`", "9-2-32"],
  ["法基通 9 - 2 - 32", "9-2-32"],
])("layout in %j", (draft, number) => expect(readCitations(unwrap(draft).text)).toMatchObject([{ number }]));

test("any draft unwraps to characters of its own, and its quotations lie apart", () => {
  const pieces = "法基 通 9 - ２ 「 」 『 』 > ** \n 。 （ ） とある \u200b No.1120".split(" ").concat(" ");
  const drafts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((all) => all.join(""));
  const holds = (draft) => {
    const { text, originOf } = unwrap(draft);
    expect(Array.from(text, (_, at) => foldNumbers(draft)[originOf(at)]).join("")).toBe(text);
    let end = 0;
    for (const { quotation, sources } of attributions(text, readCitations(text))) {
      expect(quotation.start).toBeGreaterThanOrEqual(end);
      expect(sources).not.toContain(undefined);
      end = quotation.end;
    }
  };
  fc.assert(fc.property(drafts, holds), { seed: 1, numRuns: 2000 });
});
