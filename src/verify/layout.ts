import type { Markdown } from "../formats/html/markdown.ts";
import { UnreadablePage } from "../formats/unreadable.ts";
import { foldCited } from "../japanese/fold.ts";
import { firstIndexWhere } from "../support/bisect.ts";
import { NtaError } from "../support/errors.ts";
import { unwrap } from "./unwrap.ts";

export interface Position {
  line: number;
  /** Only in a draft whose pages are parted by form feeds, as a PDF's are. `line` then counts within the page. */
  page?: number;
}

/** A draft as the checks read it, with the way back to what its writer sees. */
export interface Draft {
  /** Width-folded, without emphasis, and with HTML's structure written as Markdown. */
  text: string;
  asWritten(start: number, end: number): string;
  positionOf(at: number): Position;
}

const HTML =
  /^\s*<(?:!doctype|\?xml|!--|(?:html|head|body|meta|div|p|h[1-6]|table|[uo]l|blockquote|article|section)[\s>])/i;

export async function draftOf(input: string): Promise<Draft> {
  const source = input.replace(/\r\n?|[\v\u2028\u2029]/g, "\n");
  const html = HTML.test(source) ? await markdownOf(source) : undefined;
  // An export that failed, or a scan pasted into Word, would pass for a draft without citations.
  if (html && !/[^\s|]/.test(html.text))
    throw new NtaError("INVALID_ARGUMENT", "文章に文字がありません", { hint: "画像なら、文字認識をかけてください。" });
  const written = html?.text ?? source;
  const { text, originOf } = unwrap(foldCited(written.replaceAll("\f", "\n")));
  const [lineEnds, pageEnds] = [/[\n\f]/g, /\f/g].map((mark) =>
    Array.from(source.matchAll(mark), ({ index }) => index),
  ) as [number[], number[]];
  const countBefore = (ends: number[], at: number): number =>
    firstIndexWhere(ends.length, (index) => (ends[index] as number) >= at);

  function inSource(at: number): number {
    if (!html) return at;
    const { origins } = html;
    const piece = origins[firstIndexWhere(origins.length, (index) => (origins[index]?.at ?? 0) > at) - 1] ?? {
      at,
      source: 0,
    };
    // The piece has lost its line ends, so its characters are counted off in the source.
    let [place, left] = [piece.source, written.slice(piece.at, at + 1).replace(/\s/g, "").length];
    while (place < source.length && (/\s/.test(source.charAt(place)) || --left > 0)) place++;
    return place;
  }

  return {
    text,
    asWritten: (start, end) => written.slice(originOf(start), originOf(end - 1) + 1),
    positionOf(at) {
      const place = inSource(originOf(at));
      const [line, page] = [countBefore(lineEnds, place) + 1, countBefore(pageEnds, place)];
      if (pageEnds.length === 0) return { line };
      return { line: line - countBefore(lineEnds, (pageEnds[page - 1] ?? -1) + 1), page: page + 1 };
    },
  };
}

async function markdownOf(html: string): Promise<Markdown> {
  try {
    return (await import("../formats/html/markdown.ts")).markdownOf(html);
  } catch (error) {
    if (!(error instanceof UnreadablePage)) throw error;
    throw new NtaError("INVALID_ARGUMENT", `文章を HTML として読めません（${error.message}）`, {
      retryable: false,
      hint: "Word（.docx）、CSV、テキストのどれかで保存し直してください。",
    });
  }
}
