import { expect, test } from "bun:test";
import fc from "fast-check";
import { extract } from "../../src/formats/pdf/extract.ts";
import { readBooklet } from "../../src/sources/nta/booklets/questions.ts";
import { LAYOUTS, madeUpQuestions } from "../pdf/layouts.ts";
import { RUNS } from "../support/runs.ts";

const tokensIn = (text) => text.match(/T\d+x\d+Z/g) ?? [];
const STRAYS = [
  "問３　を参照。",
  "問99",
  "【答】",
  "（答）",
  "答",
  "（見本の場合）",
  "Ⅸ　見本",
  "目　次",
  "２－１　見本",
  "３　見本",
  "事例２",
  "- 4 -",
];

/** One slip of a typist, or of the reading of a PDF. */
const SLIPS = {
  dropped: (lines, at) => lines.toSpliced(at, 1),
  doubled: (lines, at) => lines.toSpliced(at, 0, lines[at]),
  stray: (lines, at, text) => lines.toSpliced(at, 0, { ...lines[at], text, right: lines[at].left + text.length * 10 }),
  misnumbered: (lines, at) =>
    lines.with(at, { ...lines[at], text: lines[at].text.replace(/^([^T]{0,4}?)[０-８]/, "$1９") }),
};
const slip = fc.record({
  kind: fc.constantFrom(...Object.keys(SLIPS)),
  place: fc.noBias(fc.nat(9999)),
  stray: fc.constantFrom(...STRAYS),
});

/** A slip falls on a line that could mark a question, since the other lines decide nothing. */
function withSlip(pages, { kind, place, stray }) {
  const marks = pages.flatMap(({ lines }, page) =>
    lines.flatMap(({ text }, at) =>
      /^[^一-龠ぁ-ん]|^[問答事]|…/.test(text) && !/[TxZ]/.test(text) ? { page, at } : [],
    ),
  );
  const { page, at } = marks[place % marks.length];
  return pages.with(page, { ...pages[page], lines: SLIPS[kind](pages[page].lines, at, stray) });
}

test.each(Object.keys(LAYOUTS))("%s: a slip loses no answer, and puts none under another question", async (name) => {
  const questions = madeUpQuestions(RUNS.seed, 8, LAYOUTS[name].numberOf);
  const { pages } = await extract(new Uint8Array(LAYOUTS[name].make(questions)));
  const property = fc.property(slip, (each) => {
    const { sections, problems } = readBooklet(withSlip(pages, each));
    const textOf = ({ content }) =>
      content.blocks
        .map(({ text }) => text)
        .join("")
        .replace(/\s/g, "");
    const all = sections
      .toSorted((a, b) => a.type.localeCompare(b.type))
      .map(textOf)
      .join("");
    expect(tokensIn(all).sort()).toEqual(tokensIn(questions.flatMap(({ answer }) => answer).join()).sort());
    for (const section of sections.filter(({ type }) => type === "question")) {
      const own = tokensIn(questions.find(({ id }) => id === section.number)?.answer.join() ?? "");
      const held = tokensIn(textOf(section));
      // The end of an answer may go to its page, but never in silence.
      expect(held, section.number).toEqual(problems.length > 0 ? own.slice(0, held.length) : own);
    }
  });
  fc.assert(property, { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 10) });
});

test("without contents, a last question that has no answer mark is not read as part of the one before", () => {
  const texts = [
    "問１　甲ですか。",
    "【答】",
    "甲です。",
    "問２　乙ですか。",
    "【答】",
    "乙です。",
    "問３　丙ですか。",
    "丙です。",
  ];
  const lines = texts.map((text, at) => ({
    text,
    left: 60,
    right: at === 0 ? 500 : 150,
    baseline: 100 + at * 16,
    size: 10,
  }));
  const { sections, problems } = readBooklet([{ number: 1, width: 595, height: 842, lines }]);
  expect(sections.map(({ type, number }) => number || type)).toEqual(["1", "page"]);
  expect(problems.map(({ number }) => number)).toEqual(["2", "3"]);
});
