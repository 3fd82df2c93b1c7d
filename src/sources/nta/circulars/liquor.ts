import { linksOf, type PageBlock } from "../../../formats/html/blocks.ts";
import { foldWidth } from "../../../japanese/fold.ts";
import type { Listed } from "../../../model/entry.ts";
import { contentOf } from "../pages/content.ts";
import { isSetAsHeading } from "./headings.ts";
import { LiquorOutline } from "./liquor-outline.ts";
import { type CircularPart, refuseTooManyClauses } from "./part.ts";

// The circular on 酒税 prints a clause's number with its caption, on a line above the text. Numbers start again
// under every article, and under every paragraph or defined term of an article.

const LONGEST_CAPTION = 200;
const OPENING = /^(\d{1,3}(?:の\d{1,2})?)(?: |$)/;

interface LiquorSection {
  number: string;
  title: string;
  place: string[];
  blocks: PageBlock[];
  isClause: boolean;
}

/** The clauses of a page. Text that stands under a heading with no number is an appendix, named after the heading. */
export function readLiquorPage(blocks: PageBlock[], entry: Listed): CircularPart[] {
  const outline = new LiquorOutline(entry.place);
  const sections: LiquorSection[] = [];
  const headings: PageBlock[] = [];
  const hasBoldCaptions = blocks.some(({ boldLead }) => /^[\d０-９]/.test(boldLead));
  let current: LiquorSection | undefined;
  // Unknown at the top of a page, which may go on from the page before.
  let last: number | undefined;
  const open = (number: string, title: string, isClause: boolean): LiquorSection => {
    const section = { number, title, place: outline.place, blocks: [], isClause };
    refuseTooManyClauses(sections.push(section));
    return section;
  };
  for (const block of blocks) {
    const isStressed = block.block.type === "heading" || block.boldLead !== "";
    if (block.block.type !== "table" && LiquorOutline.isHeading(block.text, isStressed)) {
      headings.push(block);
      const isNew = outline.enter(block.text);
      if (isNew && sections.length > 0) last = 0;
      if (isNew) current = undefined;
      continue;
    }
    const isSpaced = OPENING.test(foldWidth(block.text.slice(0, 8)));
    const mayOpen = isStressed || !current || (isSpaced && !hasBoldCaptions);
    const item = mayOpen ? itemOpenedBy(block, last) : undefined;
    if (item) {
      last = Number.parseInt(item, 10);
      const [caption = "", ...text] = block.text.slice(item.length).trim().split("\n");
      current = open(outline.numberOf(item), caption, true);
      if (text.length > 0) current.blocks.push(withText(block, text.join("\n")));
      continue;
    }
    current ??= open(outline.name || "本文", isSetAsHeading(block) ? block.text : (outline.place.at(-1) ?? ""), false);
    current.blocks.push(block);
  }
  // Articles on which the circular says nothing are printed as bare headings.
  const places = new Set(sections.flatMap(({ place }) => place));
  const bare = headings.filter(({ text }) => !places.has(text));
  const [first] = sections;
  if (bare.length > 0 && first)
    open(`欄外${first.number}`, `${first.number} のページの、その他の見出し`, false).blocks.push(...bare);
  return sections.map(({ number, title, place, blocks: body, isClause }) => ({
    number,
    appendix: !isClause || undefined,
    content: contentOf(title, body, { place: number.startsWith("欄外") ? place.slice(0, 1) : place }),
    links: linksOf(body),
  }));
}

/** The number of the clause that a line is the caption of. `last` is that of the clause before. */
function itemOpenedBy({ block, text }: PageBlock, last: number | undefined): string | undefined {
  const [line = ""] = foldWidth(text.slice(0, LONGEST_CAPTION + 1)).split("\n");
  if (block.type === "table" || line.length > LONGEST_CAPTION || line.endsWith("。")) return undefined;
  const spaced = OPENING.exec(line)?.[1];
  if (spaced) return Number.parseInt(spaced, 10) + Number(spaced.includes("の")) > (last ?? 0) ? spaced : undefined;
  // Where no space follows the number, the caption may begin with digits of its own: 3 and 2以上の組合….
  const next = String((last ?? 0) + 1);
  if (line.startsWith(next)) return next;
  return last === undefined ? /^\d{1,3}/.exec(line)?.[0] : undefined;
}

function withText(line: PageBlock, text: string): PageBlock {
  return { ...line, text, block: { type: "paragraph", indent: 1, text, images: line.block.images } };
}

/** The place of each page that the contents link to, as the headings that are in force where the page begins. */
export function liquorPlaces(contents: PageBlock[]): Map<string, string[]> {
  const outline = new LiquorOutline();
  const places = new Map<string, string[]>();
  for (const { text, links } of contents) {
    outline.enter(text);
    for (const { href } of links) if (!places.has(href)) places.set(href, outline.place);
    // A long article is split over pages, as 〔第1項関係〕 and the like, and the next page goes on under that paragraph.
    const subject = /^〔(?:.*~)?(第\d+項関係)[^~]*(?:~\d+)?〕$/.exec(foldWidth(text))?.[1];
    if (subject) outline.enter(subject);
  }
  return places;
}
