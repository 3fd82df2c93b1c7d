import { numeralValue } from "../../japanese/numerals.ts";
import { foldLabels } from "../../model/addresses.ts";

/** The number or letter that a line is printed with. */
export interface Label {
  /** In the canonical spelling. */
  text: string;
  /** Labels of one list have the same style. */
  style: string;
  /** Its place in that list, from 1. A 注 or 別紙 with no number has 0. */
  ordinal: number;
}

/** The styles that divide a whole document, outermost first. Any other style nests wherever it begins. */
export const DIVISIONS = ["別紙", "編", "章", "節", "款", "目", "第", "3-8"];

const IROHA = "イロハニホヘトチリヌルヲワカヨタレソツネナラム";
const LETTERS = "abcdefghijkl";
// The Agency sometimes types a kanji or a hiragana for the katakana that looks the same.
const LOOK_ALIKES: Record<string, string> = { 二: "ニ", へ: "ヘ" };
const KANJI = "[一二三四五六七八九十]{1,3}";
const BRANCH = String.raw`(?:の\d+)?`;
// Without a space after it, a label is told from a reference such as (1)の場合 by the word that follows.
const NO_PARTICLE = String.raw`(?![\dのにをはがとでもや、,・~《≪(=+×÷-]|から|及び|又は|並びに|若しくは|ないし|まで|以外)`;
const SPACE = "(?= |$)";

const placeIn =
  (sequence: string) =>
  (mark: string): number =>
    sequence.indexOf(mark) + 1;

const STYLES: [style: string, pattern: RegExp, ordinalOf?: (mark: string) => number][] = [
  ["別紙", /^別[紙添冊記](\d*)(?:-\d+)?(?= |$)/],
  ...["編", "章", "節", "款", "目"].map((unit): [string, RegExp] => [
    unit,
    new RegExp(`^第(\\d+|${KANJI})${unit}${BRANCH}${NO_PARTICLE}`),
  ]),
  ["第", new RegExp(`^第(\\d+|${KANJI})${BRANCH}${SPACE}`)],
  ["3-8", new RegExp(`^\\d{1,2}-(\\d{1,2})${BRANCH}(?:${SPACE}|(?=\\(1\\))|${NO_PARTICLE}(?=[ぁ-ん]|[一-鿿]{2}))`)],
  ["注", /^注 *(\d{1,2}(?=[ .)]|$))?(?:[ .):]|$)/],
  ["1", new RegExp(`^(\\d{1,3})${BRANCH}(?:${SPACE}|\\.(?!\\d))`)],
  ["(1)", new RegExp(`^\\((\\d{1,3})\\)(?:の\\d+${SPACE}|${NO_PARTICLE})`)],
  ["一", new RegExp(`^(${KANJI})(?= ..)`)],
  ["イ", new RegExp(`^([${IROHA}二へ])${SPACE}`), (mark) => placeIn(IROHA)(LOOK_ALIKES[mark] ?? mark)],
  ["(イ)", new RegExp(`^\\(([${IROHA}])\\)${NO_PARTICLE}`), placeIn(IROHA)],
  ["ア", /^([アイウエオカキクケコ])(?= |$)/, placeIn("アイウエオカキクケコ")],
  ["①", new RegExp(`^([①-⑳])${NO_PARTICLE}`), placeIn("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")],
  ["Ⅰ", /^([Ⅰ-Ⅻ])(?= )/, placeIn("ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ")],
  ["a", /^([a-l])(?= [^=+×÷-])/, placeIn(LETTERS)],
  ["A", /^([A-L])(?= [^=+×÷-])/, placeIn(LETTERS.toUpperCase())],
  ["(a)", /^\(([a-l])\)(?= )/, placeIn(LETTERS)],
];

/** The ways to read the label that opens a line (イ is first after 1, and second after ア), and the text after it. */
export function labelsOpening(line: string): { readings: Label[]; rest: string } {
  const folded = foldLabels(line.slice(0, 40)).replace(/^(?:- )? */, "");
  let rest = "";
  const readings = STYLES.flatMap(([style, pattern, ordinalOf = numeralValue]) => {
    const [printed, mark = ""] = pattern.exec(folded) ?? [];
    if (!printed) return [];
    rest = folded.slice(printed.length);
    const ordinal = ordinalOf(mark);
    const spellings: Record<string, string> = { 注: `注${mark}`, イ: IROHA.charAt(ordinal - 1) };
    const text = spellings[style] ?? printed.replace(/\.$/, "").replace(/(?<=^第)[^\d編章節款目の]+/, String(ordinal));
    return [{ text, style, ordinal }];
  });
  return { readings, rest };
}
