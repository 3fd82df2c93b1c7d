import type { Block, Underlined } from "../../model/document.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { type FlowLine, flowOf, paragraphsOf } from "./flow.ts";
import { type PdfPage, UNDERLINE } from "./pages.ts";

const SIDES = ["before", "after"] as const;
type Side = (typeof SIDES)[number];

const SIDE_NAMES = { before: "改正前", after: "改正後" };

/** Each page under a heading, and a page of a 新旧対照表 as its old text and then its new. */
export function blocksByPage(pages: PdfPage[]): Block[] {
  const byPage = (lines: FlowLine[]): Map<number, FlowLine[]> => Map.groupBy(lines, ({ page }) => page);
  const plain = byPage(flowOf(pages));
  const sides = SIDES.map((side) => ({ side, lines: byPage(flowOf(pages, side)) }));
  return pages.flatMap(({ number }): Block[] => {
    const address = [`${number}ページ`];
    const blocksOf = (lines: FlowLine[] = [], side?: Side): Block[] =>
      paragraphsOf(lines).map(({ text, indent }) => ({
        type: "paragraph",
        indent,
        ...underlinedIn(text),
        address,
        side,
      }));
    const ofSides = sides.flatMap(({ side, lines }): Block[] =>
      lines.has(number)
        ? [{ type: "heading", level: 3, text: SIDE_NAMES[side], address }, ...blocksOf(lines.get(number), side)]
        : [],
    );
    return [
      { type: "heading", level: 2, text: `${number}ページ`, address },
      ...blocksOf(plain.get(number)),
      ...ofSides,
    ];
  });
}

/** Takes the marks out of a text, so that a search finds words across them. */
export function underlinedIn(marked: string): Underlined {
  const parts = marked.replaceAll(UNDERLINE.end + UNDERLINE.start, "").split(UNDERLINE.start);
  let text = parts.shift() ?? "";
  const ranges = parts.map((part): [number, number] => {
    const [words = "", rest = ""] = part.split(UNDERLINE.end);
    const start = text.length;
    text += words + rest;
    return [start, start + words.length];
  });
  return { text, underlined: unlessEmpty(ranges) };
}
