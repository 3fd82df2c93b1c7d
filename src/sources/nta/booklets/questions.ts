import { headingBlock, type PageBlock, paragraphBlock } from "../../../formats/html/blocks.ts";
import { type FlowLine, flowOf, joined, paragraphsOf } from "../../../formats/pdf/flow.ts";
import { type PdfPage, withoutUnderlines } from "../../../formats/pdf/pages.ts";
import { UnreadablePage } from "../../../formats/unreadable.ts";
import { lettersOf } from "../../../japanese/likeness.ts";
import type { Block, Content } from "../../../model/document.ts";
import { plainText } from "../../../model/wording.ts";
import { unlessEmpty } from "../../../support/arrays.ts";
import { shortened } from "../../../support/text.ts";
import { contentOf } from "../pages/content.ts";
import { divide, type Span } from "./divide.ts";
import { answerMarkOf, isSectionHeading, revisionsIn, withoutRevisions } from "./marks.ts";
import { Chapters, captionIn } from "./openings.ts";

/** A question, the front matter, or a page that could not be divided into questions. */
export interface BookletSection {
  type: "question" | "front" | "page";
  /** Of a question. */
  number: string;
  page: number;
  content: Content;
}

export interface BookletText {
  sections: BookletSection[];
  /** The lines of the first page. */
  cover: string[];
  problems: { number?: string; problem: string }[];
}

const LONGEST_TITLE = 120;

/** Every line of a booklet ends up in one section, apart from the entries of the contents that only repeat it. */
export function readBooklet(pages: PdfPage[]): BookletText {
  const lines = flowOf(pages.map(withSidesInLine));
  if (lines.length === 0) throw new UnreadablePage("PDF に文字の情報がありません（画像だけの PDF です）");
  const { spans, problems, bodyStart } = divide(lines);
  const frontEnd = spans.length > 0 ? bodyStart : 0;
  const isTaken = new Uint8Array(lines.length);
  const chapters = new Chapters();
  const questions = spans.map((span): BookletSection => {
    if (span.introduced) chapters.enter(lines.slice(...span.introduced));
    const place = unlessEmpty(chapters.enter(lines.slice(span.start, span.captionAt)));
    const page = lines[span.label.at]?.page ?? 1;
    return { type: "question", number: span.label.number, page, content: { ...questionOf(lines, span), place } };
  });
  for (const [index, { start, end, entry }] of spans.entries()) {
    isTaken.fill(1, start, end);
    const { title, blocks } = (questions[index] as BookletSection).content;
    const isRepeated = entry && lettersOf(title + plainText(blocks)).includes(lettersOf(withoutRevisions(entry.text)));
    if (isRepeated) isTaken.fill(1, entry.start, entry.end);
  }
  const listedAbove = new Set(questions.flatMap(({ content }) => lettersOf(content.title)));
  // The contents repeat each caption on a line of its own.
  const front = lines.slice(0, frontEnd).filter((line, at) => !isTaken[at] && !listedAbove.has(captionLetters(line)));
  const loose = lines.filter((_, at) => at >= frontEnd && !isTaken[at]);
  const plain = (type: BookletSection["type"], page: number, own: FlowLine[]): BookletSection => ({
    type,
    number: "",
    page,
    content: {
      title: "",
      blocks: paragraphsOf(own).map(({ text, indent }): Block => ({ type: "paragraph", indent, text })),
    },
  });
  const sections = [
    ...(front.length > 0 ? [plain("front", 1, front)] : []),
    ...questions,
    ...[...Map.groupBy(loose, ({ page }) => page)].map(([page, own]) => plain("page", page, own)),
  ];
  const isUndivided = spans.length === 0 && problems.length === 0;
  return {
    sections: sections.sort((a, b) => a.page - b.page),
    cover: pages[0]?.lines.map(({ text }) => text) ?? [],
    problems: isUndivided ? [{ problem: "問の区切りが見つかりません" }] : problems,
  };
}

function captionLetters(line: FlowLine): string {
  return lettersOf(captionIn([line]) ?? "") || line.text;
}

/** An answer can show a before-and-after table, whose sides are read one after the other. */
function withSidesInLine({ sides, ...page }: PdfPage): PdfPage {
  if (!sides) return page;
  const inTable = [...sides.after, ...sides.before].map((line) => ({ ...line, text: withoutUnderlines(line.text) }));
  const top = inTable.reduce((least, { baseline }) => Math.min(least, baseline), Infinity);
  const { above = [], below = [] } = Object.groupBy(page.lines, ({ baseline }) => (baseline < top ? "above" : "below"));
  return { ...page, lines: [...above, ...inTable, ...below] };
}

function questionOf(all: FlowLine[], { label, entry, captionAt, answerAt, end }: Span): Content {
  const own = all.slice(label.at, end).map((line, index) => ({ ...line, text: label.rest[index] ?? line.text }));
  const headLength = answerAt === undefined ? own.length : answerAt - label.at;
  const head = own.slice(0, headLength).filter(({ text }) => text);
  const listed = withoutRevisions(entry?.text ?? "");
  const printed = captionIn(all.slice(captionAt, label.at));
  const inline = printed === undefined ? inlineCaption(head, entry && listed) : [];
  const question = blocksOf(head.slice(inline.length));
  const asked = withoutRevisions(question[0]?.text ?? "");
  const inlineText = withoutRevisions(joined(inline));
  const caption =
    printed ??
    (inline.length > 0
      ? inlineText.replace(/^[(（](.*)[)）]$/, (whole, inner) =>
          listed.startsWith(whole[0] as string) ? whole : inner,
        )
      : undefined) ??
    (listed && !listed.includes("。") ? listed : asked);
  const title = caption === asked ? shortened(caption, LONGEST_TITLE) : caption;
  const tags = revisionsIn(joined(inline)).join("");
  const blocks = [...(tags ? [paragraphBlock(tags)] : []), ...question, ...blocksOf(own.slice(headLength))];
  return contentOf(title, blocks, { revisions: unlessEmpty(revisionsIn(joined(head))) });
}

/** The lines after the number that are its caption, where the question itself begins on a line of its own. */
function inlineCaption(head: FlowLine[], listed: string | undefined): FlowLine[] {
  const length = head.slice(0, 4).findLastIndex((_, index) => {
    const text = withoutRevisions(joined(head.slice(0, index + 1)));
    if (text.includes("。")) return false;
    return listed === undefined ? index === 0 && head[1]?.continues === false : lettersOf(text) === lettersOf(listed);
  });
  return head.slice(0, length + 1);
}

function blocksOf(lines: FlowLine[]): PageBlock[] {
  // A revision tag belongs to the sentence before it, and a mark opens a paragraph however full the line above.
  const flowing = lines.map((line, at) => {
    if (answerMarkOf(line.text) || answerMarkOf(lines[at - 1]?.text ?? "") === lines[at - 1]?.text)
      return { ...line, continues: false };
    const isInTag = /^【(?:令和|平成)/.test(line.text) || /【(?:令|平|$)[^】]*$/.test(lines[at - 1]?.text ?? "");
    return isInTag ? { ...line, continues: true } : line;
  });
  return paragraphsOf(flowing).flatMap(({ text, indent }, index) => {
    const mark = answerMarkOf(text) ?? (isSectionHeading(text) ? text : "");
    const rest = text.slice(mark.length).trim();
    return [
      ...(mark ? [headingBlock(mark)] : []),
      ...(rest ? [paragraphBlock(rest, undefined, index > 0 ? indent : 1)] : []),
    ];
  });
}
