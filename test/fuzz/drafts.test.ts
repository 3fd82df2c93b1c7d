import { expect, test } from "bun:test";
import fc from "fast-check";
import { htmlOfDocx } from "../../src/formats/docx.ts";
import { htmlOfSheet } from "../../src/formats/sheet.ts";
import { loadedLawUser } from "../law/service.ts";
import { RUNS } from "../support/runs.ts";
import { sampleSite } from "../support/sample.ts";
import { docxOf, paragraph, run, tag } from "../verify/word.ts";

const { call } = await (await loadedLawUser({ nta: sampleSite() })).serve();
const verify = (text) => call("nta_verify_citations", { text });

const TRUE = [
  "所基通36-30は「次の表の範囲であれば課税しなくて差し支えない」と定める。",
  "「参加しなかった者に金銭を渡すときは、全員の給与として扱う」（所基通36-30）。",
  "法人税法第34条第2項による。",
  "タックスアンサーNo.1120を参照。",
  "社長は「来年も行きたい」と言う。",
  "当社の旅行は4泊5日である。",
];
const FALSE = [
  "法基通9-2-33による。",
  "法人税法第34条第9項による。",
  "タックスアンサーNo.9998を参照。",
  "法基通9-2-32(7)に当たる。",
  "所基通36-30は「次の表の範囲であっても課税しなければならない」と定める。",
  "「参加しなかった者に金銭を渡すときは、本人の給与として扱う」（所基通36-30）。",
  "法法34②は「のうち二千万円を超え、不相当に高額な部分」と定める。",
  "所基通36-30「必ず課税しなければならないものとする」",
];
const NOISE = [
  ..."「 」 『 』 “ ” \" ' （ ） ( ) [ ] 《 》 ** * ` | > # - 。 、 , ※ [^1] 1. 同条 同通達 第2項 ～ Ⓜ Ⓠ 法基通 9-2- No. と は 令和3年 http://".split(
    " ",
  ),
  ...[" ", "\n", "\n\n", "\r\n", "\t", "\f", "\0", "\u200b", "\ud800", "𠮷", "㍿", "\x1b[2J"],
];
const MARKUP =
  "<p> </p> <td> </td> <tr> <table> <li> <ul> <blockquote> <b> </b> <br> <a> </a> <pre> &amp; &#0; < <h1>".split(" ");
const some = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" });

/** Cuts a sentence where a word processor or a line's end may. */
const cut = (text, at) => [text.slice(0, at % text.length), text.slice(at % text.length)];
const wide = (text) => text.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));
const FORMS = {
  lines: (all) => all.join("\r\n"),
  paragraphs: (all) => all.join("\n\n"),
  "one line": (all) => all.join(""),
  "full width": (all) => wide(all.join("\n")),
  list: (all) => all.map((each, at) => `${at + 1}. ${each}`).join("\n"),
  bold: (all, at) => all.map((each) => `**${cut(each, at).join("**")}`).join("\n"),
  "invisible marks": (all, at) => all.map((each) => cut(each, at).join("\u200b")).join("\n"),
  JSON: (all) => JSON.stringify({ answer: all }, null, 1),
  HTML: (all, at) =>
    all.map((each) => `<p><span\n lang=JA>${cut(each, at).join("</span><span>")}</span></p>`).join("\n"),
  CSV: (all) => htmlOfSheet(all.map((each, at) => `${at},"${each}",30`).join("\r\n"), ","),
  Word: async (all, at) => {
    const runsOf = ([head, tail]) => [run(head), tag("w:del w:r w:delText", "誤"), tag("w:ins", run(tail))];
    return htmlOfDocx(await docxOf(all.map((each) => paragraph(...runsOf(cut(each, at)))).join("")));
  },
};
const form = fc.constantFrom(...Object.keys(FORMS));
const place = fc.noBias(fc.nat(999));

test("true sentences are verified, and one false one among them never is, however they are saved", () =>
  fc.assert(
    fc.asyncProperty(some(TRUE, 4), fc.constantFrom(...FALSE), form, place, async (all, wrong, name, at) => {
      const verdictOn = async (sentences) => (await verify(await FORMS[name](sentences, at))).verdict;
      expect(await verdictOn(["検討メモである。", ...all])).toBe("verified");
      expect(await verdictOn(all.toSpliced(at % (all.length + 1), 0, wrong))).toBe("faulty");
    }),
    RUNS,
  ));

test("no litter in the paragraphs round a false sentence gets it verified", () =>
  fc.assert(
    fc.asyncProperty(some(NOISE, 8), fc.constantFrom(...FALSE), some(NOISE, 8), async (before, wrong, after) => {
      expect((await verify(`${before.join("")}\n\n${wrong}\n\n${after.join("")}`)).verdict).toMatch(/faulty|unchecked/);
    }),
    RUNS,
  ));

test("any draft gets an answer, whose entries stand on its lines in order", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom("メモ", "<p>メモ"),
      some([...NOISE, ...MARKUP, ...TRUE, ...FALSE], 40),
      async (start, pieces) => {
        const draft = start + pieces.join("");
        const { citations, error } = await verify(draft);
        expect(error).toBeUndefined();
        const places = citations.map(({ page = 1, line }) => page * 1000 + line);
        expect(places).toEqual(places.toSorted((a, b) => a - b));
        for (const { line } of citations) expect(line).toBeWithin(1, draft.split(/[\n\f]/).length + 1);
      },
    ),
    RUNS,
  ));
