import { circularPdf, invoiceBooklet } from "../../src/demo/booklets.ts";
import { pdfOf, typeset, withLeader, wrapped } from "../../src/demo/pdf.ts";
import { seededRandom } from "../support/corpus.ts";

// Made-up booklets in each of the Agency's layouts. A layout takes the questions of the text and those of the contents.

const WORDS =
  "見本 帳簿 倉庫 季節 家賃 荷物 通帳 印鑑 旅費 切手 納屋 果物 会費 電池 書棚 花束 毛布 時計 地図 楽器 窓口 看板 制服 燃料 名刺 苗木 氷菓 船便 薬品 雑誌".split(
    " ",
  );

export const wide = (number) =>
  String(number).replace(/\b\d\b|-/g, (char) => (char === "-" ? "－" : "０１２３４５６７８９"[char]));

/** Each paragraph of an answer ends in a token that stands nowhere else. */
export function madeUpQuestions(seed, count = 14, numberOf = branchedNumber) {
  const random = seededRandom(seed);
  const phrase = (least, most) =>
    Array.from(
      { length: least + Math.floor(random() * (most - least + 1)) },
      () => WORDS[Math.floor(random() * WORDS.length)],
    ).join("の");
  return Array.from({ length: count }, (_, at) => ({
    id: numberOf(at),
    number: wide(numberOf(at)),
    chapter: at % 5 === 0 ? `${"ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ"[(at / 5) % 10]}　${phrase(2, 3)}` : undefined,
    caption: at % 4 === 1 ? `${phrase(8, 18)}（${phrase(1, 2)}の場合）` : phrase(3, 6),
    question: `当社の${phrase(4, 30)}について教えてください。`,
    answer: Array.from(
      { length: 1 + Math.floor(random() * 6) },
      (_, line) => `${phrase(3, 70)}の扱いはT${at}x${line}Zです。`,
    ),
  }));
}

function branchedNumber(at) {
  const branches = Math.floor((at + 1) / 4);
  return (at + 1) % 4 === 0 ? `${at + 1 - branches}-2` : String(at + 1 - branches);
}

export const dottedNumber = (at) => `${Math.floor(at / 5) + 1}-${(at % 5) + 1}`;
const threeDeep = (at) => (at < 5 ? dottedNumber(at) : `${Math.floor(at / 5) + 1}-1-${(at % 5) + 1}`);

const line = (text, more) => ({ text, ...more });
const answerOf = ({ answer }) => answer.map((text) => line(text, { indent: 2, hanging: 1 }));
const chapterOf = ({ chapter }, form = (text) => text) => (chapter ? [line(form(chapter))] : []);
const asGroup = (chapter) => `【${chapter.slice(2)}】`;

/** `body` gives a question's paragraphs, and `entry` its lines in the contents. */
function layout({ body, entry, footer = String, closing }) {
  return (questions, listed = questions) => {
    const parts = questions.map(body);
    const back = closing ? [line(closing, { opensPage: true }), line("巻末の表はTBACKZです。")] : [];
    const { sheets, pages } = typeset([...parts.flat(), ...back], footer);
    const pageOf = ({ id }) => {
      const at = questions.findIndex((each) => each.id === id);
      const first = parts.slice(0, at).flat().length;
      return at < 0
        ? 1
        : pages[
            first +
              Math.max(
                0,
                parts[at].findIndex(({ isLabel }) => isLabel),
              )
          ];
    };
    const contents = [
      ...listed.flatMap((each) => entry(each, pageOf(each))),
      ...(closing ? [withLeader(closing, pages.at(-1))] : []),
    ];
    const front = [
      line("架空の冊子【見本】"),
      line("令和８年７月", { indent: 20 }),
      line("目　次", { indent: 20 }),
      ...contents,
    ];
    return pdfOf([...typeset(front, () => "").sheets, ...sheets]);
  };
}

const label = (text) => line(text, { hanging: 2, boxed: true, isLabel: true });

/** 電帳法一問一答 sets its contents in a table, where a branch number wraps inside its cell. */
function inNarrowCell({ number, question }, page) {
  const [first, second] = number.split("－");
  if (!second) return [withLeader(`問${number}　${question}`, page, 0, 4)];
  const [head, ...rest] = wrapped(question, 20, 1000);
  return [line(`問${first}－　${head}`), withLeader(`${second}　${rest.join("")}`, page, 1, 4)];
}

export const LAYOUTS = {
  invoice: { make: (questions, listed) => invoiceBooklet("令和８年７月改訂", questions, listed), title: "caption" },
  "caption in the contents alone": {
    title: "caption",
    make: layout({
      body: (q) => [
        ...chapterOf(q),
        label(`問${q.number}　${q.question}`),
        line("【回答】"),
        ...answerOf(q),
        line("【解説】"),
        line("見本です。"),
      ],
      entry: (q, page) => [...chapterOf(q), withLeader(`問${q.number}　${q.caption}`, page, 1, 3)],
      footer: (page) => `- ${page} -`,
    }),
  },
  "no captions, and branch numbers that wrap": {
    title: "question",
    make: layout({
      body: (q) => [
        ...chapterOf(q),
        ...chapterOf(q, asGroup),
        label(`問${q.number}　${q.question}`),
        line("【回答】"),
        ...answerOf(q),
        line("（法２五）"),
      ],
      entry: (q, page) => [...chapterOf(q), ...chapterOf(q, asGroup), ...inNarrowCell(q, page)],
    }),
  },
  "numbers without 問": {
    title: "caption",
    numberOf: dottedNumber,
    make: layout({
      body: (q) => [
        ...chapterOf(q, asGroup),
        label(`${q.number}　${q.caption}`),
        line(q.question, { indent: 2, hanging: 1 }),
        line("[Ａ]"),
        ...answerOf(q),
      ],
      entry: (q, page) => [
        ...(q.chapter ? [withLeader(asGroup(q.chapter), page)] : []),
        withLeader(`${q.number}　${q.caption}`, page, 1, 5),
      ],
    }),
  },
  "three deep, with a bare 問 and 答": {
    title: "caption",
    numberOf: threeDeep,
    make: layout({
      body: (q) => [
        label(`${q.number}　${q.caption}〔令和２年12月更新〕`),
        line(`問　${q.question}`, { hanging: 1 }),
        line(`答　${q.answer[0]}`, { hanging: 1 }),
        ...answerOf(q).slice(1),
        line("【関係法令等】"),
        line("所法36"),
      ],
      entry: (q, page) => [withLeader(`${q.number}　${q.caption}〔令和２年12月更新〕`, page, 1, 5)],
    }),
  },
  "plain numbers": {
    title: "caption",
    numberOf: (at) => String(at + 1),
    make: layout({
      body: (q) => [
        label(`${q.number}　${q.caption}`),
        line(`問　${q.question}`, { hanging: 1 }),
        line("答"),
        ...answerOf(q),
        line("１　付記です。"),
      ],
      entry: (q, page) => [withLeader(`${q.number}　${q.caption}`, page, 1, 5)],
    }),
  },
  "（答）, and a table after the last question": {
    title: "question",
    make: layout({
      body: (q) => [label(`問${q.number}　${q.question}`), line("（答）"), ...answerOf(q)],
      entry: (q, page) => [withLeader(`問${q.number}　${q.question}`, page, 0, 2)],
      closing: "参考　巻末の表",
    }),
  },
  "a caption in 【】": {
    title: "caption",
    make: layout({
      body: (q) => [line(`【${q.caption}】`), label(`問${q.number}　${q.question}`), line("（答）"), ...answerOf(q)],
      entry: (q, page) => [withLeader(`問${q.number}　${q.caption}`, page, 0, 2)],
    }),
  },
  "〔問１〕": {
    title: "caption",
    make: layout({
      body: (q) => [label(`〔問${q.number}〕　${q.question}`), line(`〔答〕　${q.answer[0]}`), ...answerOf(q).slice(1)],
      entry: (q, page) => [withLeader(`〔問${q.number}〕　${q.caption}`, page, 0, 2)],
    }),
  },
  事例: {
    title: "caption",
    asks: false,
    make: layout({
      body: (q) => [...chapterOf(q), label(`【事例${q.number}】（${q.caption}）`), line("≪ポイント≫"), ...answerOf(q)],
      entry: (q, page) => [...chapterOf(q), withLeader(`事例${q.number}　${q.caption}`, page, 1, 5)],
    }),
  },
  circular: {
    title: "caption",
    asks: false,
    numberOf: dottedNumber,
    make: (questions, listed = questions) => {
      const clausesOf = (all) => all.map(({ number, caption, answer }) => [number, caption, ...answer]);
      return circularPdf(clausesOf(questions), clausesOf(listed));
    },
  },
};
