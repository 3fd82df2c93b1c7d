import { describe, expect, test } from "bun:test";
import { invoiceBooklet } from "../../src/demo/booklets.ts";
import { pdfOf, typeset } from "../../src/demo/pdf.ts";
import { extract } from "../../src/formats/pdf/extract.ts";
import { plainText } from "../../src/model/wording.ts";
import { readBooklet } from "../../src/sources/nta/booklets/questions.ts";
import { seededRandom } from "../support/corpus.ts";
import { LAYOUTS, madeUpQuestions } from "./layouts.ts";

const SEEDS = Array.from({ length: Number(process.env.HOUKI_NTA_TEST_SEEDS ?? 4) }, (_, seed) => seed);
const read = async (file) => readBooklet((await extract(new Uint8Array(file))).pages);
const textOf = ({ content }) => plainText(content.blocks).replace(/\s/g, "");
const questionsOf = ({ sections }) => sections.filter(({ type }) => type === "question");
const tokensIn = (text) => text.match(/T(?:\d+x\d+|BACK)Z/g) ?? [];

/** Every answer's tokens are there once, and a question has its own and no others. */
function expectNoneLostOrMisplaced(booklet, questions) {
  const all = tokensIn(
    booklet.sections
      .toSorted((a, b) => a.type.localeCompare(b.type))
      .map(textOf)
      .join(""),
  ).filter((token) => token !== "TBACKZ");
  expect(all.toSorted()).toEqual(tokensIn(questions.flatMap(({ answer }) => answer).join()).toSorted());
  for (const section of questionsOf(booklet))
    expect(tokensIn(textOf(section)), section.number).toEqual(
      tokensIn(questions.find(({ id }) => id === section.number).answer.join()),
    );
}

describe.each(Object.keys(LAYOUTS))("%s", (name) => {
  const { make, title, numberOf, asks = true } = LAYOUTS[name];

  test("SPEC-NTA-FAQ-001 each question has its number, caption and whole answer", async () => {
    for (const seed of SEEDS) {
      const questions = madeUpQuestions(seed, 14, numberOf);
      const booklet = await read(make(questions));
      expect(booklet.problems, `seed ${seed}`).toEqual([]);
      expect(
        questionsOf(booklet).map(({ number, content }) => [number, content.title]),
        `seed ${seed}`,
      ).toEqual(questions.map((each) => [each.id, each[title]]));
      expectNoneLostOrMisplaced(booklet, questions);
      for (const [at, section] of questionsOf(booklet).entries()) {
        const lines = plainText(section.content.blocks).split("\n");
        for (const paragraph of questions[at].answer) expect(lines.join(), `seed ${seed}`).toContain(paragraph);
        if (asks) expect(textOf(section)).toContain(questions[at].question);
        expect(textOf(section)).not.toMatch(/[Ⅰ-Ⅹ]/);
      }
    }
  });

  const without = (questions, at) => questions.toSpliced(at, 1);
  test.each([
    ["the contents lack a question", (all, at) => [all, without(all, at)]],
    ["the text lacks a question", (all, at) => [without(all, at), all]],
    ["a number is a picture", (all, at) => [all.with(at, { ...all[at], number: "■" }), all]],
    [
      "a number is misprinted",
      (all, at) => [all.with(at, { ...all[at], number: all[at].number.replace(/^[^－]+/, "77") }), all],
    ],
    [
      "two questions have changed places",
      (all, at) => [all.with(at, all[(at + 3) % 14]).with((at + 3) % 14, all[at]), all],
    ],
  ])("SPEC-NTA-FAQ-002 where %s, that is reported and the text is kept by page", async (_, spoil) => {
    for (const seed of SEEDS) {
      const at = [0, 13][seed] ?? Math.floor(seededRandom(seed)() * 14);
      const [questions, listed] = spoil(madeUpQuestions(seed, 14, numberOf), at);
      const booklet = await read(make(questions, listed));
      expect(booklet.problems.length, `seed ${seed}`).toBeGreaterThan(0);
      expectNoneLostOrMisplaced(booklet, questions);
    }
  });
});

test("a line that opens with a reference to another question begins none", async () => {
  const questions = madeUpQuestions(1);
  questions[1].answer.push(
    `問３《${questions[2].caption}》をご参照ください。`,
    "問３　も同じです。",
    "問３の例によります。",
  );
  questions[4].question = `${"あ".repeat(43)}問２　の場合について教えてください。`;
  const booklet = await read(invoiceBooklet("令和８年７月", questions));
  expect(booklet.problems).toEqual([]);
  expectNoneLostOrMisplaced(booklet, questions);
  expect(textOf(questionsOf(booklet)[1])).toEndWith("問３の例によります。");
});

test("one disagreement costs only the questions beside it", async () => {
  const questions = madeUpQuestions(2);
  const booklet = await read(invoiceBooklet("令和８年７月", questions, questions.toSpliced(6, 1)));
  expect(questionsOf(booklet).map(({ number }) => number)).toEqual(questions.toSpliced(6, 1).map(({ id }) => id));
});

test("contents that ask something else under the same number disagree", async () => {
  const questions = madeUpQuestions(2);
  const listed = questions.with(2, { ...questions[2], question: "まったく別のことをたずねています。" });
  const booklet = await read(invoiceBooklet("令和８年７月", questions, listed));
  expect(booklet.problems).toEqual([{ number: "3", problem: "目次と本文で文言が違います" }]);
});

test("without contents, numbers that count up are questions and others are pages", async () => {
  const make = (numbers) =>
    pdfOf(
      typeset(
        numbers.flatMap((number) => [{ text: `問${number}　何ですか。` }, { text: "（答）" }, { text: "見本です。" }]),
        String,
      ).sheets,
    );
  expect(questionsOf(await read(make([1, 2, 3]))).map(({ number }) => number)).toEqual(["1", "2", "3"]);
  for (const numbers of [
    [1, 2, 1, 2],
    [1, 2, 5, 6],
  ])
    expect((await read(make(numbers))).sections.map(({ type }) => type)).toEqual(["page"]);
});

test("lines in any order lose no text and take no long time", () => {
  const pieces = [
    "問１　甲",
    "問２－",
    "２　乙……3",
    "【答】",
    "（丙）",
    "目　次",
    "Ⅰ　丁",
    "１－１　戊",
    "答",
    "事例１",
    "【",
    "…".repeat(200),
    "（".repeat(200),
  ];
  for (let seed = 0; seed < 300; seed++) {
    const random = seededRandom(seed);
    const texts = Array.from({ length: seed === 0 ? 40_000 : 40 }, (_, at) =>
      random() < 0.3 ? `見本T${at}x0Zです。` : pieces[Math.floor(random() * pieces.length)],
    );
    const lines = texts.map((text) => ({ text, left: 60, right: 100 + random() * 400, baseline: 100, size: 10 }));
    const { sections } = readBooklet([{ number: 1, width: 595, height: 842, lines }]);
    const kept = new Set(
      tokensIn(sections.map((each) => each.content.title + each.content.place + textOf(each)).join()),
    );
    expect(
      tokensIn(texts.join()).filter((token) => !kept.has(token)),
      `seed ${seed}`,
    ).toEqual([]);
  }
});
