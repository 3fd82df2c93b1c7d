import { Parser } from "htmlparser2";
import { LIMITS } from "../../support/limits.ts";
import { UnreadablePage } from "../unreadable.ts";

export interface Markdown {
  text: string;
  /** Where each piece of the text begins, and where in the HTML it came from. */
  origins: { at: number; source: number }[];
}

const UNSEEN = new Set(["script", "style", "head", "template", "del", "s", "strike", "rt", "rp"]);
const STRUCK_OUT = /text-decoration[\w-]*:[^;]{0,40}line-through/;
// Word saves a text box as a picture, with its words after the name of the shape.
const WORDS_OF_SHAPE = /^[^:]{1,20}: (.*)/s;
const BLOCK = /^(?:p|div|h[1-6]|[uod]l|table|section|article|pre|figure|blockquote|header|footer|aside)$/;
const LINE = /^(?:li|tr|br|d[dt]|figcaption|caption)$/;
const FOOTNOTE = /^#?((?:foot|end)note-\d+|_?f(?:t?n)[:-]?\d+)$/;

/** HTML as the Markdown that means the same: headings, lists, rows, block quotes, links and footnotes. */
export function markdownOf(html: string): Markdown {
  const origins: Markdown["origins"] = [];
  const linkEnds: string[] = [];
  const depth = { unseen: 0, quote: 0, list: 0, item: 0, pre: 0 };
  /** For each open element, whether it hides its text. */
  const open: boolean[] = [];
  let text = "";
  let breaks = 0;
  let lineMark = "";

  function write(piece: string): void {
    const isLineStart = breaks > 0 || text === "";
    if (depth.unseen > 0 || (isLineStart && piece.trim() === "")) return;
    if (isLineStart) text += "\n".repeat(text ? breaks : 0) + (depth.quote > 0 ? "> " : "") + lineMark;
    [breaks, lineMark] = [0, ""];
    origins.push({ at: text.length, source: parser.startIndex });
    // Text outside every element is Markdown with some HTML in it, so its line ends stay.
    text += open.length === 0 || depth.pre > 0 ? piece : inOneLine(piece);
  }

  function step(tag: string, by: 1 | -1): void {
    if (tag === "pre") depth.pre += by;
    if (tag === "blockquote") depth.quote += by;
    if (tag === "ul" || tag === "ol") depth.list += by;
    if (/^(?:td|th|li)$/.test(tag)) depth.item += by;
    // The paragraphs of a cell or an item stay on its line.
    const isWithinItem = depth.item > 0 && /^(?:p|div|br)$/.test(tag);
    if (isWithinItem) write(" ");
    else if (LINE.test(tag) || BLOCK.test(tag))
      breaks = Math.max(breaks, LINE.test(tag) || depth.quote || depth.list ? 1 : 2);
  }

  const parser: Parser = new Parser({
    onopentag(tag, { href = "", id = "", style = "", alt = "" }) {
      if (tag === "frameset") throw new UnreadablePage("内容がほかのファイルに分かれています");
      if (open.push(UNSEEN.has(tag) || STRUCK_OUT.test(style)) > LIMITS.pageNesting)
        throw new UnreadablePage(`要素の入れ子が ${LIMITS.pageNesting} 段を超えています`);
      if (open.at(-1)) depth.unseen++;
      step(tag, 1);
      const inShape = tag === "img" && WORDS_OF_SHAPE.exec(alt)?.[1];
      if (inShape) {
        step("p", 1);
        write(inShape);
        step("p", -1);
      }
      const note = FOOTNOTE.exec(tag === "a" ? href : id)?.[1];
      if (/^h[1-6]$/.test(tag)) lineMark = "# ";
      else if (tag === "tr") lineMark = "| ";
      else if (tag === "li")
        lineMark = note ? `[^${note}]: ` : `${"  ".repeat(Math.min(3, Math.max(0, depth.list - 1)))}- `;
      if (tag !== "a") return;
      const isLink = /^https?:/.test(href);
      if (note || isLink) write(note ? `[^${note}]` : "[");
      linkEnds.push(isLink ? `](${href})` : "");
    },
    ontext: write,
    onclosetag(tag) {
      if (tag === "a") write(linkEnds.pop() ?? "");
      if (tag === "td" || tag === "th") write(" | ");
      if (open.pop()) depth.unseen--;
      step(tag, -1);
    },
  });
  parser.end(html);
  return { text, origins };
}

/** A line end in the source is a space, but none within Japanese words. */
function inOneLine(piece: string): string {
  return piece.replace(/\s+/g, (space: string, at: number) => {
    if (!space.includes("\n")) return space;
    return /^[!-~]{2}$/.test((piece[at - 1] ?? "") + (piece[at + space.length] ?? "")) ? " " : "";
  });
}
