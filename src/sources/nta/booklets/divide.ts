import { type FlowLine, joined } from "../../../formats/pdf/flow.ts";
import { lettersOf, pairsOf, shareIn } from "../../../japanese/likeness.ts";
import { type Contents, type ContentsEntry, contentsOf } from "./contents.ts";
import { answersIn, LABEL_STYLES, type Label, labelsIn, PLAIN_NUMBER, withoutRevisions } from "./marks.ts";
import { captionIn, captionStart, headingsStart, introducedChapter } from "./openings.ts";

// Finds each question of the contents in the text. Lines become a question only where both of its ends are certain.

/** A question's lines: chapter lines from `start`, a caption from `captionAt`, then its number, up to `end`. */
export interface Span {
  label: Label;
  start: number;
  /** The first and the end of the lines that name a chapter whose introduction stands before `start`. */
  introduced?: [number, number];
  captionAt: number;
  answerAt?: number;
  end: number;
  entry?: ContentsEntry;
}

export interface DividedBooklet {
  /** Where the contents and the text disagree, there is a gap between two of them. */
  spans: Span[];
  /** Where the cover, the contents and the like end. */
  bodyStart: number;
  /** What is wrong with each question that has no span. */
  problems: { number: string; problem: string }[];
}

/** A place where a question may begin. With no label, the contents list one that the text does not have. */
interface Found {
  number: string;
  label?: Label;
  entry?: ContentsEntry;
  problem?: string;
}

/** The contents are typed apart from the text, and do not always follow when a question is reworded. */
const SAME_WORDING = 0.6;
/** A booklet has captions if more than this share of its questions do. */
const CAPTIONED_SHARE = 0.6;
const LONGEST_QUESTION = 40;
/** Of the lines that open with one number, so that a file made of them takes no longer than another. */
const MOST_NAMESAKES = 20;
const IS_VACANT = /削除|欠番|移動|廃止/;

/** Divides a booklet by the style of numbering that explains the most of it. */
export function divide(lines: FlowLine[]): DividedBooklet {
  const answers = answersIn(lines);
  const styles = answers.size > 1 ? [...LABEL_STYLES, PLAIN_NUMBER] : LABEL_STYLES;
  const divisions = styles.map((style) => new Divider(lines, labelsIn(lines, style), answers).divide());
  return divisions.sort(
    (a, b) => b.spans.length - a.spans.length || b.problems.length - a.problems.length,
  )[0] as DividedBooklet;
}

class Divider {
  private readonly contents: Contents;
  private readonly floor: number;
  private readonly labels: Label[];
  /** For each label, the answer mark that follows it before any other label that opens a paragraph. */
  private readonly answerOf = new Map<Label, number>();
  /** Labels that only open a wrapped line of another question's text. */
  private readonly withinQuestion = new Set<Label>();

  constructor(
    private readonly lines: FlowLine[],
    labels: Label[],
    private readonly answers: Set<number>,
  ) {
    this.contents = contentsOf(lines, labels, answers);
    this.floor = this.contents.entries.at(-1)?.end ?? 0;
    this.labels = labels.filter(({ at }) => at >= this.floor);
    const labelAt = new Map(this.labels.map((label) => [label.at, label]));
    let answer: number | undefined;
    for (let at = lines.length - 1; at >= this.floor; at--) {
      if (answers.has(at)) answer = at;
      const label = labelAt.get(at);
      if (!label || answer === undefined) continue;
      this.answerOf.set(label, answer);
      if (!lines[at]?.continues) answer = undefined;
    }
    for (const [index, label] of this.labels.entries())
      if ((this.answerOf.get(this.labels[index - 1] as Label) ?? 0) > label.at) this.withinQuestion.add(label);
  }

  divide(): DividedBooklet {
    const found = this.contents.entries.length > 0 ? this.withUnlisted(this.listed()) : this.inSequence();
    const present = found.filter((each): each is Found & { label: Label } => each.label !== undefined);
    const all = this.spansOf(present);
    const isAnswered = this.answers.size > all.length / 2;
    const spanOf = new Map(all.map((span) => [span.label, span]));
    const spans: Span[] = [];
    const problems: DividedBooklet["problems"] = [];
    for (const [index, { number, label, problem: own }] of found.entries()) {
      const span = label && spanOf.get(label);
      const next = found[index + 1];
      const problem =
        own ??
        (next && !next.label ? "次の問が見つからず、どこで終わるか分かりません" : undefined) ??
        (span && isAnswered ? this.problemWithAnswers(span) : undefined);
      if (problem) problems.push({ number, problem });
      else if (span) spans.push(span);
    }
    const isFirstFound = found[0]?.label !== undefined;
    return { spans, problems, bodyStart: isFirstFound ? (all[0]?.introduced?.[0] ?? all[0]?.start ?? 0) : this.floor };
  }

  /** Each entry of the contents, with the first line after the question before it that agrees with it. */
  private listed(): Found[] {
    const byNumber = Map.groupBy(this.labels, ({ number }) => number);
    let last = -1;
    return this.contents.entries.map((entry): Found => {
      const { number } = entry;
      const namesakes = (byNumber.get(number) ?? []).filter(({ at }) => at > last).slice(0, MOST_NAMESAKES);
      const worded = namesakes.filter((each) => this.hasWording(each, entry));
      const label =
        worded.find((each) => this.isOpening(each) && this.isOnPage(each, entry)) ??
        worded.find((each) => this.isOpening(each)) ??
        namesakes.find((each) => this.isOnPage(each, entry) && this.answerOf.has(each)) ??
        worded.find((each) => this.isOnPage(each, entry));
      if (!label) return { number, entry, problem: "目次にありますが、本文に見つかりません" };
      last = label.at;
      // Some contents give a caption that the text does not print. Those that repeat the question must repeat it.
      const differs = entry.text.includes("。") && !worded.includes(label);
      return { number, entry, label, problem: differs ? "目次と本文で文言が違います" : undefined };
    });
  }

  /** Adds the questions that the text has and the contents lack. */
  private withUnlisted(listed: Found[]): Found[] {
    const indexOf = new Map(listed.map(({ label }, index) => [label, index]));
    const numbers = new Set(listed.filter(({ label }) => label).map(({ number }) => number));
    const extras = new Map<number, Found[]>();
    let index = -1;
    for (const label of this.labels) {
      index = indexOf.get(label) ?? index;
      if (indexOf.has(label) || !this.isOpening(label)) continue;
      const isReference = !this.answerOf.has(label) && captionStart(this.lines, label.at, this.floor) === label.at;
      if (numbers.has(label.number) && isReference) continue;
      const extra = { number: label.number, label, problem: "本文にありますが、目次と合いません" };
      extras.getOrInsert(index, []).push(extra);
      const before = listed[index];
      if (before?.number === label.number) before.problem ??= "同じ番号が本文に続けて 2 つあります";
    }
    return [...(extras.get(-1) ?? []), ...listed.flatMap((each, at) => [each, ...(extras.get(at) ?? [])])];
  }

  /** With no contents to go by, every answer must have a number, and the numbers must count up one by one. */
  private inSequence(): Found[] {
    const opening = this.labels.filter((label) => this.answerOf.has(label) && !this.lines[label.at]?.continues);
    const isInOrder = opening.every(
      ({ number }, index) => index === 0 || follows(number, opening[index - 1]?.number ?? ""),
    );
    const problem = isInOrder ? undefined : "目次が無く、番号も順に並んでいません";
    // A question without an answer mark shows as a gap in the numbers, unless it comes last.
    const last = opening.at(-1);
    const unanswered = this.labels.find(
      ({ at, number }) => last && at > last.at && follows(number, last.number) && !this.lines[at]?.continues,
    );
    return [
      ...opening.map((label) => ({ number: label.number, label, problem })),
      ...(unanswered ? [{ number: unanswered.number, problem: "答が見つかりません" }] : []),
    ];
  }

  private isOpening(label: Label): boolean {
    const { at } = label;
    const hasCaption = captionStart(this.lines, at, this.floor) < at;
    if (this.answers.size > 1) return this.answerOf.has(label) && (hasCaption || !this.withinQuestion.has(label));
    return hasCaption || !this.lines[at]?.continues;
  }

  private hasWording(label: Label, entry: ContentsEntry): boolean {
    const { at, rest } = label;
    const end = Math.min(this.answerOf.get(label) ?? at + 1 + entry.end - entry.start, at + LONGEST_QUESTION);
    const caption = this.lines.slice(captionStart(this.lines, at, this.floor), at);
    const text = joined(caption) + rest.join("") + joined(this.lines.slice(at + rest.length, end));
    return shareIn(pairsOf(withoutRevisions(entry.text)), pairsOf(withoutRevisions(text))) >= SAME_WORDING;
  }

  private isOnPage({ at }: Label, { page }: ContentsEntry): boolean {
    const pages = [at, captionStart(this.lines, at, this.floor)].map((each) => this.lines[each]);
    return page !== undefined && pages.some((line) => (line?.printedPage ?? line?.page) === page);
  }

  private spansOf(present: (Found & { label: Label })[]): Span[] {
    const { lines } = this;
    const floors = present.map((_, index) => (present[index - 1]?.label.at ?? this.floor - 1) + 1);
    const captions = present.map(({ label }, index) => captionStart(lines, label.at, floors[index] as number));
    // In a booklet without captions, a bracketed line above a number ends the answer before, or heads a group.
    const areListed = present.map(({ label, entry }, index) => {
      const caption = lettersOf(captionIn(lines.slice(captions[index], label.at)) ?? "");
      return (
        caption !== "" &&
        (!entry || lettersOf(entry.above).endsWith(caption) || lettersOf(entry.text).includes(caption))
      );
    });
    const hasCaptions = areListed.filter(Boolean).length > present.length * CAPTIONED_SHARE;
    const spans = present.map(({ label, entry }, index): Span => {
      const first = captions[index] as number;
      const isListed = entry && areListed[index] && /^[(（]/.test(lines[first]?.text ?? "");
      const captionAt = hasCaptions || isListed ? first : label.at;
      const start = headingsStart(lines, captionAt, floors[index] as number, entry?.above ?? "");
      const introduced = introducedChapter(
        lines,
        start,
        floors[index] as number,
        joined(lines.slice(start, captionAt)),
        entry?.above ?? "",
      );
      return { label, entry, start, introduced, captionAt, answerAt: this.answerOf.get(label), end: lines.length };
    });
    for (const [index, span] of spans.entries()) {
      const next = spans[index + 1];
      span.end = next?.introduced?.[0] ?? next?.start ?? this.closingAfter(span.label.at);
      if ((span.answerAt ?? 0) >= span.end) span.answerAt = undefined;
    }
    return spans;
  }

  /** Where what the contents list after the last question begins. */
  private closingAfter(from: number): number {
    const titles = this.contents.closing.map(lettersOf).filter(Boolean);
    const at = this.lines.findIndex(({ text, continues }, index) => {
      // A sentence that happens to fill its last line looks as if it went on.
      const opens = !continues || this.lines[index - 1]?.text.endsWith("。");
      const letters = index > from && opens ? lettersOf(text) : "";
      return (
        letters !== "" && titles.some((title) => title === letters || (letters.length > 8 && title.startsWith(letters)))
      );
    });
    return at < 0 ? this.lines.length : at;
  }

  private problemWithAnswers({ label, end }: Span): string | undefined {
    const own = this.lines.slice(label.at, end);
    const count = own.filter((_, index) => this.answers.has(label.at + index)).length;
    if (count > 1) return `答が ${count} つあります`;
    return count === 0 && !(own.length <= 3 && IS_VACANT.test(joined(own))) ? "答が見つかりません" : undefined;
  }
}

/** 3 follows 2 and 2-4, 2-2 follows 2, and 3-1 follows 2-4. */
function follows(number: string, before: string): boolean {
  const [parts, earlier] = [number, before].map((each) => each.split(/[-の]/).map(Number)) as [number[], number[]];
  const depth = parts.findIndex((part, at) => part !== earlier[at]);
  const isNext =
    depth >= 0 && (parts[depth] === (earlier[depth] ?? 1) + 1 || (parts[depth] === 1 && depth === earlier.length));
  return isNext && parts.slice(depth + 1).every((part) => part === 1);
}
