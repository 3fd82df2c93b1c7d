import { type FlowLine, joined } from "../../../formats/pdf/flow.ts";
import { foldWidth } from "../../../japanese/fold.ts";
import type { Label } from "./marks.ts";

/** One question in a booklet's table of contents. */
export interface ContentsEntry {
  number: string;
  /** Its caption or the whole question, without the leader and the page. */
  text: string;
  page?: number;
  /** The indexes of its first line, and of the line after its last. */
  start: number;
  end: number;
  /** The headings and captions between the entry before and this one. */
  above: string;
}

export interface Contents {
  entries: ContentsEntry[];
  /** What is listed after the last question, such as 参考資料. */
  closing: string[];
}

const TITLE = /^[^\p{L}]*目\s*次[^\p{L}]*$/u;
const LEADER_AND_PAGE = /(?<![ .·・･…‥．⋯])[ .·・･…‥．⋯]*[.·・･…‥．⋯] ?[Pp]?([\d０-９]{1,3})$/;
const WRAPPED_LEADER = /(?<![·・･…‥⋯])[·・･…‥⋯]+$|(?<!\.)\.{2,}$/;
const BARE_PAGE = /(?<=[ 。】）)〕])([\d０-９]{1,3})$/;
const LONGEST_ENTRY = 30;
const LONGEST_PREAMBLE = 8;

/** The list of questions that comes before the first answer. It has no entries if the booklet has no contents. */
export function contentsOf(lines: FlowLine[], labels: Label[], answers: Set<number>): Contents {
  const [firstAnswer = lines.length] = answers;
  const title = lines.findIndex(({ text }, at) => at < firstAnswer && TITLE.test(text));
  const inRange = labels.filter(({ at }) => at > title && at < firstAnswer);
  const margin = lines[inRange[0]?.at ?? 0]?.left ?? 0;
  // An entry can refer to another question just where its line wraps.
  const isWrapped = ({ continues, left, size }: FlowLine): boolean => continues && left > margin + 1.5 * size;
  const candidates = inRange.filter(
    ({ at }) =>
      !isWrapped(lines[at] as FlowLine) || LEADER_AND_PAGE.test(lines[at - 1]?.text ?? "") || at === inRange.at(-1)?.at,
  );
  const seen = new Set<string>();
  const repeat = candidates.findIndex(({ number }) => seen.size === seen.add(number).size);
  // Unless a number repeats sooner, the last label before the first answer is that answer's own.
  const listed = candidates.slice(0, repeat);
  const bodyStart = candidates[listed.length]?.at ?? lines.length;
  const entries: ContentsEntry[] = [];
  for (const [index, label] of listed.entries()) {
    const from = entries.at(-1)?.end ?? Math.max(title + 1, label.at - LONGEST_PREAMBLE);
    const above = lines.slice(from, label.at).map(({ text }) => withoutPage(text));
    entries.push({ ...entryAt(lines, label, listed[index + 1]?.at ?? bodyStart), above: above.join("") });
  }
  const end = entries.at(-1)?.end ?? bodyStart;
  const closing = lines.slice(end, bodyStart).filter(({ text }) => LEADER_AND_PAGE.test(text));
  return { entries, closing: closing.map(({ text }) => withoutPage(text)) };
}

function entryAt(lines: FlowLine[], { at, number, rest }: Label, limit: number): Omit<ContentsEntry, "above"> {
  const own = lines
    .slice(at, Math.min(limit, at + LONGEST_ENTRY))
    .map((line, index) => ({ ...line, text: rest[index] ?? line.text }));
  const pageOf = ({ text, room }: FlowLine, index: number): RegExpExecArray | null =>
    LEADER_AND_PAGE.exec(text) ?? (room < 3 && !isIndented(own[index + 1]) ? BARE_PAGE.exec(` ${text}`) : null);
  const isIndented = (line?: FlowLine): boolean => line !== undefined && line.left > (own[0]?.left ?? 0) + 1;
  const paged = own.findIndex(pageOf);
  // With no page to end it, an entry goes on for as long as its lines are wrapped or indented.
  const unpaged = own.findIndex((line, index) => index >= rest.length && !(line.continues && isIndented(line)));
  const length = paged >= 0 ? Math.max(paged + 1, rest.length) : unpaged >= 0 ? unpaged : own.length;
  const page = paged >= 0 ? pageOf(own[paged] as FlowLine, paged) : null;
  const texts = own
    .slice(0, length)
    .map((line, index) => (index === paged ? { ...line, text: line.text.slice(0, -(page?.[0].length ?? 0)) } : line));
  return {
    number,
    text: joined(texts).replace(WRAPPED_LEADER, "").trim(),
    page: page ? Number(foldWidth(page[1] as string)) : undefined,
    start: at,
    end: at + length,
  };
}

function withoutPage(text: string): string {
  return text.replace(LEADER_AND_PAGE, "");
}
