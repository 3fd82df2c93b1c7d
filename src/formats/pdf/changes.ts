import { lettersOf } from "../../japanese/likeness.ts";
import type { TableChange } from "../../model/document.ts";
import { aligned } from "../../support/align.ts";
import { underlinedIn } from "./blocks.ts";
import { flowOf, type Paragraph, paragraphsOf } from "./flow.ts";
import { type PdfPage, UNDERLINE, withoutUnderlines } from "./pages.ts";

// The columns of a 新旧対照表 drift apart, so rows are paired by the words that are not underlined.

const MOST_EDITS = 3_000;
const UNDERLINED = new RegExp(`${UNDERLINE.start}[^${UNDERLINE.end}]*${UNDERLINE.end}`, "gu");
const PLACEHOLDER = /[(（【] ?(?:新 ?設|削 ?除|削 ?る|廃 ?止|追 ?加) ?[)）】]/;
const ABBREVIATED = /[(（] ?(?:同 ?[左右]|省? ?略) ?[)）]/g;
const CAPTION = /^[(（](?:[^。()（）]|[(（][^()（）]*[)）]){3,80}[)）]$/;

type Row = [old: Paragraph[], current: Paragraph[]];

/** The passages that a table underlines, each old wording with the new one. */
export function changesIn(pages: PdfPage[]): TableChange[] {
  const before = paragraphsOf(flowOf(pages, "before"));
  const after = paragraphsOf(flowOf(pages, "after"));
  const keysOf = (side: Paragraph[], name: string): string[] =>
    side.map(({ text }, at) => keptWords(text) || name + at);
  const stretches = aligned(keysOf(before, "-"), keysOf(after, "+"), MOST_EDITS);
  const rows = stretches?.flatMap((stretch): Row[] => {
    const [old, current] = [before.slice(...stretch.before), after.slice(...stretch.after)];
    return stretch.isSame ? current.map((each, at) => [old.slice(at, at + 1), [each]]) : [[old, current]];
  });
  return changesAmong(rows ?? pageByPage(before, after));
}

/** For tables that have too little in common to be lined up. */
function pageByPage(before: Paragraph[], after: Paragraph[]): Row[] {
  const [old, current] = [Map.groupBy(before, ({ page }) => page), Map.groupBy(after, ({ page }) => page)];
  const pages = [...new Set([...old.keys(), ...current.keys()])].sort((a, b) => a - b);
  return pages.map((page) => [old.get(page) ?? [], current.get(page) ?? []]);
}

function keptWords(text: string): string {
  return lettersOf(text.replace(UNDERLINED, "").replace(PLACEHOLDER, "").replace(ABBREVIATED, "略"));
}

function changesAmong(rows: Row[]): TableChange[] {
  const isChanged = ({ text }: Paragraph): boolean => text.includes(UNDERLINE.start) || PLACEHOLDER.test(text);
  const textOf = (side: Paragraph[]): TableChange["after"] => underlinedIn(side.map(({ text }) => text).join("\n"));
  let caption: string | undefined;
  return rows.flatMap(([old, current]) => {
    const first = current.findIndex(isChanged);
    const captionAmong = (side: Paragraph[]): string | undefined =>
      side.map(({ text }) => withoutUnderlines(text)).findLast(isCaption) ?? caption;
    const under = captionAmong(current.slice(0, first < 0 ? undefined : first + 1));
    caption = captionAmong(current);
    // Words that were only put in leave nothing to underline on the other side, so a row that pairs is shown whole.
    const page = (current[first] ?? old.find(isChanged))?.page;
    return page === undefined ? [] : { page, under, before: textOf(old), after: textOf(current) };
  });
}

function isCaption(text: string): boolean {
  return CAPTION.test(text) && keptWords(text).length > 1;
}
