import { Parser } from "htmlparser2";

export interface Markdown {
  text: string;
  /** Where each piece of the text begins, and where in the HTML it came from. */
  origins: { at: number; source: number }[];
}

const UNSEEN = new Set(["script", "style", "head", "template", "del", "s", "rt", "rp"]);
const BLOCK = /^(?:p|div|h[1-6]|[uod]l|table|section|article|pre|figure|blockquote|header|footer|aside)$/;
const LINE = /^(?:li|tr|br|d[dt]|figcaption|caption)$/;
const FOOTNOTE = /^#?((?:foot|end)note-\d+|_?f(?:t?n)[:-]?\d+)$/;

/** HTML as the Markdown that means the same: headings, lists, rows, block quotes, links and footnotes. */
export function markdownOf(html: string): Markdown {
  const origins: Markdown["origins"] = [];
  const linkEnds: string[] = [];
  const depth = { unseen: 0, quote: 0, list: 0, item: 0 };
  let text = "";
  let breaks = 0;
  let lineMark = "";

  function write(piece: string): void {
    const isLineStart = breaks > 0 || text === "";
    if (depth.unseen > 0 || (isLineStart && piece.trim() === "")) return;
    if (isLineStart) text += "\n".repeat(text ? breaks : 0) + (depth.quote > 0 ? "> " : "") + lineMark;
    [breaks, lineMark] = [0, ""];
    origins.push({ at: text.length, source: parser.startIndex });
    // A line end in the source is a space, but none within Japanese words.
    text += piece.replace(/(?<![!-~])\s*\n\s*|\s*\n\s*(?![!-~])/g, "").replace(/\s*\n\s*/g, " ");
  }

  function step(tag: string, by: 1 | -1): void {
    if (UNSEEN.has(tag)) depth.unseen += by;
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
    onopentag(tag, { href = "", id = "" }) {
      step(tag, 1);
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
      step(tag, -1);
    },
  });
  parser.end(html);
  return { text, origins };
}
