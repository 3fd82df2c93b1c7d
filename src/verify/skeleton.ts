import type { Span } from "../citations/lists.ts";
import { firstIndexWhere } from "../support/bisect.ts";
import type { Quotation } from "./quotations.ts";

// A draft with each citation and each quotation shrunk to one character, so that the shape of a sentence shows:
// 所基通36-30は「…」と定める becomes ⓂはⓆと定める.

export const CITED = "Ⓜ";
export const QUOTED = "Ⓠ";

const LONGEST_SENTENCE = 600;
// A line end within a sentence is only wrapping, unless a new item, row, heading or label follows or a row ends.
const SENTENCE_END =
  /[。?!](?![)）])|\n(?<=\| {0,8}\n)|\n(?=[ >]*(?:\n|[-・●■◆※#|【[]|\d+[.)]|\(\d+\)|[^\s:。、Ⓠ]{1,12}:))|\n(?<=^#.{0,200}\n)|\n(?= *>|Ⓠ *$)|\n(?<=^[ >]{0,12}Ⓠ {0,8}\n)/gm;
const FOOTNOTE_MARK = String.raw`\[\^?[\w-]{1,20}\]|\(?[※注] ?\d{1,2}\)?|※|[¹²³⁴⁵⁶⁷⁸⁹⁰]{1,2}`;
export const FOOTNOTE = new RegExp(FOOTNOTE_MARK, "g");
const FOOTNOTE_TEXT = new RegExp(`^[ -]*(${FOOTNOTE_MARK}).*$`, "gm");

export class Skeleton<Cited extends Span> {
  readonly text: string;
  readonly quotations: { at: number; quotation: Quotation }[] = [];
  private readonly citations: { at: number; cited: Cited }[] = [];
  private readonly sentenceEnds: number[];
  private readonly headings: Span[];
  private readonly footnotes: Map<string, Span[]>;

  /** Of the stretch `read`. Its citations and quotations are each in order, and none lies within another. Citations may share a span. */
  constructor(draft: string, read: Span, citations: Cited[], quotations: Quotation[]) {
    const marks = [
      ...citations.map((cited) => ({ span: cited, cited })),
      ...quotations.map((span) => ({ span, cited: undefined })),
    ];
    let text = "";
    let done = read.start;
    for (const { span, cited } of marks.sort((a, b) => a.span.start - b.span.start)) {
      text += draft.slice(done, Math.max(done, span.start)).replace(/[ⓂⓆ]/g, "○");
      if (cited) this.citations.push({ at: text.length, cited });
      else this.quotations.push({ at: text.length, quotation: span as Quotation });
      text += cited ? CITED : QUOTED;
      done = Math.max(done, span.end);
    }
    this.text = text + draft.slice(done, read.end).replace(/[ⓂⓆ]/g, "○");
    const spanOf = ({ 0: found, index }: RegExpExecArray): Span => ({ start: index, end: index + found.length });
    this.sentenceEnds = Array.from(this.text.matchAll(SENTENCE_END), (match) => spanOf(match).end - 1);
    this.headings = Array.from(this.text.matchAll(/^(?:#|[■●◆【]|\d{1,2}[.)] ?Ⓜ).{0,200}$/gm), spanOf);
    const notes = Map.groupBy(this.text.matchAll(FOOTNOTE_TEXT), ([, mark = ""]) => labelOf(mark));
    this.footnotes = new Map(notes.entries().map(([label, matches]) => [label, matches.map(spanOf)]));
  }

  /** The sentence around an offset, without the mark that ends it. */
  sentenceAt(at: number): Span {
    const { sentenceEnds: ends } = this;
    const next = firstIndexWhere(ends.length, (index) => (ends[index] as number) >= at);
    return {
      start: Math.max((ends[next - 1] ?? -1) + 1, at - LONGEST_SENTENCE),
      end: Math.min(ends[next] ?? this.text.length, at + LONGEST_SENTENCE),
    };
  }

  /** The citations from one offset up to another; with `most`, only the last so many. */
  citedIn(start: number, end: number, most = LONGEST_SENTENCE): Cited[] {
    const { citations } = this;
    const firstFrom = (at: number): number =>
      firstIndexWhere(citations.length, (index) => (citations[index]?.at ?? 0) >= at);
    const last = firstFrom(end);
    return citations.slice(Math.max(firstFrom(start), last - most), last).map(({ cited }) => cited);
  }

  headingAbove(at: number): Span | undefined {
    const { headings } = this;
    return headings[firstIndexWhere(headings.length, (index) => (headings[index]?.start ?? 0) > at) - 1];
  }

  /** The citations of the footnote that a mark at an offset refers to. */
  citedInFootnote(mark: string, at: number): Cited[] {
    const notes = this.footnotes.get(labelOf(mark)) ?? [];
    const note = notes[firstIndexWhere(notes.length, (index) => (notes[index]?.start ?? 0) > at)];
    return note ? this.citedIn(note.start, note.end) : [];
  }
}

function labelOf(mark: string): string {
  return mark.normalize("NFKC").replace(/[^\w-]/g, "");
}
