import type { FlowLine } from "../../../formats/pdf/flow.ts";
import { foldNumbers } from "../../../japanese/fold.ts";

// How booklets mark where a question and its answer begin.

/** A line that opens with a number. It may only refer to that question. */
export interface Label {
  /** The line's index. */
  at: number;
  /** As in 8-2. */
  number: string;
  /** The line without the label, and the next one too where the label runs on to it. */
  rest: string[];
}

const NUMBER = String.raw`(\d{1,3}(?: ?[-の] ?\d{1,2}(?![\d年月日つ])){0,3})(?!\d)`;
const styleWith = (word: string): RegExp =>
  new RegExp(`^[★☆◆◎●○〇]? ?[〔【(\\[<≪]? ?${word} ?${NUMBER}(-(?!\\d))?([〕】)\\]>≫.:]? ?)`);

/** A booklet keeps to one of these. */
export const LABEL_STYLES = [
  styleWith("(?:問|Q\\.?)"),
  styleWith("事例"),
  /^(\d{1,2}(?:の\d)?(?: ?- ?\d{1,3}){1,2}(?:の\d)?)(?!\d)()( ?)/,
];

/** Lists are numbered so too, so this counts only in a booklet that marks its answers. */
export const PLAIN_NUMBER = /^(\d{1,3})()(\.? )/;

/** After a number that a sentence refers to. */
const REFERENCE = /^(?:[《、。,~)】]|の(?:再掲|とおり|[(【①-⑳])|を?(?:ご?参照|ご覧)|及び|【(?:解説|回答|答))/;
const ANSWER = /^(?:[【〔[(<≪《] ?(?:回 ?答|答え?|A|ポイント) ?[\d-]* ?[】〕\])>≫》]|(?:回答|答|A\d*[.:])(?= |$))/;
const SECTION = /^(?:【[^】。]{1,30}】|≪[^≫。]{1,30}≫)$/;
const REVISION = /[【〔](?:令和|平成)[^【】〔〕]{2,24}(?:追加|改訂|改定|更新|修正|削除)[】〕]/g;

export function labelsIn(lines: FlowLine[], style: RegExp): Label[] {
  return lines.flatMap(({ text }, at): Label[] => {
    const folded = foldNumbers(text);
    const [written, digits = "", openDash, separator] = style.exec(folded) ?? [];
    if (!written) return [];
    const after = folded.slice(written.length);
    if (REFERENCE.test(after) || (!separator && !openDash && /^[ぁ-ん年月日万円%人]/.test(after))) return [];
    const number = digits.replaceAll(" ", "");
    const rest = text.slice(written.length).trim();
    // In a narrow cell 問２－２ wraps, and its second half opens the next line.
    const next = lines[at + 1]?.text ?? "";
    const branch = openDash ? /^\d{1,2}/.exec(foldNumbers(next))?.[0] : undefined;
    if (!branch) return [{ at, number, rest: [rest] }];
    return [{ at, number: `${number}-${branch}`, rest: [rest, next.slice(branch.length).trim()] }];
  });
}

/** The mark that opens an answer, as printed, if the line begins with one. */
export function answerMarkOf(text: string): string | undefined {
  const length = ANSWER.exec(foldNumbers(text))?.[0].length;
  return length ? text.slice(0, length) : undefined;
}

/** The indexes of the lines that open an answer in the way that is usual in this booklet. */
export function answersIn(lines: FlowLine[]): Set<number> {
  const byMark = Map.groupBy(lines.keys(), (at) => {
    const mark = answerMarkOf(lines[at]?.text ?? "");
    return mark && foldNumbers(mark).replace(/[^\p{L}]/gu, "");
  });
  byMark.delete(undefined);
  return new Set([...byMark.values()].sort((a, b) => b.length - a.length)[0]);
}

/** 【解説】, ≪前提条件≫. */
export function isSectionHeading(text: string): boolean {
  return SECTION.test(text) && revisionsIn(text).length === 0;
}

/** 【令和５年10月改訂】, as printed. */
export function revisionsIn(text: string): string[] {
  return text.match(REVISION) ?? [];
}

export function withoutRevisions(text: string): string {
  return text.replace(REVISION, "").trim();
}
