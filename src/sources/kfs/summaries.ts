import { headingLevelOf, type PageBlock } from "../../formats/html/blocks.ts";
import type { ParsedPage } from "../../formats/html/parse.ts";
import { UnreadablePage } from "../../formats/unreadable.ts";
import { firstDateIn } from "../../japanese/dates.ts";
import { foldWidth } from "../../japanese/fold.ts";
import type { Block } from "../../model/document.ts";
import type { SiteFile } from "../../model/site.ts";
import { linesOf } from "./lines.ts";
import { type Printed, printedIn } from "./names.ts";
import { pageOf } from "./page.ts";
import { DECISION } from "./paths.ts";
import { SECTION } from "./sections.ts";

/** One 要旨 of a topic's page. */
export interface Summary extends Printed {
  title: string;
  /** The path of its full text. */
  decision?: string;
  blocks: Block[];
}

const CAPTION = /^《([^《》]{1,12})》\s*/;
const CAPTIONS: [RegExp, string][] = [
  [/参照条文/, SECTION.provisions],
  [/参考/, SECTION.precedents],
  [/ポイント/, SECTION.point],
];

export function isDateLine(text: string): boolean {
  return /^[▼( ]*(?:昭和?|平成?|令和?)[元\d ]+[年.][\d ]+[月.][\d ]+日? ?(?:裁決)?\)?$/.test(foldWidth(text));
}

export function summariesOn(page: ParsedPage): Summary[] {
  const groups: { title: string; blocks: PageBlock[] }[] = [];
  for (const block of page.blocks) {
    if (headingLevelOf(block) === 2) groups.push({ title: block.text, blocks: [] });
    else groups.at(-1)?.blocks.push(block);
  }
  const summaries = groups.flatMap(({ title, blocks }) => summariesUnder(title, blocks));
  if (summaries.length === 0) throw new UnreadablePage("要旨がありません");
  for (const { title, blocks, date, decision } of summaries)
    if (blocks.length === 0 || !(date || decision))
      throw new UnreadablePage(`要旨「${title.slice(0, 30)}」の本文か裁決の日付を読み取れません`);
  return summaries;
}

export function checkTopic(file: SiteFile): string {
  return `${summariesOn(pageOf(file)).length} 件の要旨を読めました`;
}

/** One title can have several decisions. Each opens with its volume or its linked date, and an old one ends with its date. */
function summariesUnder(title: string, blocks: PageBlock[]): Summary[] {
  const summaries: Summary[] = [];
  let section: string = SECTION.summary;
  for (const block of blocks) {
    const { text, links } = block;
    const isVolume = /^[▼ ]*裁決事例集[^。]{0,20}$/.test(foldWidth(text));
    const decision = links.find(({ href }) => DECISION.test(href))?.href;
    // A decision that is merely referred to is linked in the same way, but without the mark.
    const isListed = section === SECTION.precedents && !text.startsWith("▼");
    const opens = !isListed && (isVolume || (isDateLine(text) && (decision !== undefined || text.startsWith("▼"))));
    const last = summaries.at(-1);
    const isOldEnding = !text.startsWith("▼") && !isVolume && last?.volume !== undefined && !last.date;
    if (!last || (opens && last.blocks.length > 0 && !isOldEnding)) {
      summaries.push({ title, blocks: [] });
      section = SECTION.summary;
    }
    const summary = summaries.at(-1) as Summary;
    if (opens || (isDateLine(text) && !summary.date)) {
      summary.decision ??= decision;
      if (isVolume) Object.assign(summary, printedIn(text));
      summary.date ??= firstDateIn(text);
      continue;
    }
    for (const { block: line } of linesOf(block)) {
      const [written = "", caption] = (line.type !== "table" && CAPTION.exec(line.text)) || [];
      if (caption) section = CAPTIONS.find(([pattern]) => pattern.test(caption))?.[1] ?? SECTION.summary;
      const heading = caption ? written.trim() : summary.blocks.length === 0 && `《${SECTION.summary}》`;
      if (heading) summary.blocks.push({ type: "heading", level: 2, text: heading, section });
      if (line.type === "table") summary.blocks.push({ ...line, section });
      else if (line.text !== written) summary.blocks.push({ ...line, text: line.text.slice(written.length), section });
    }
  }
  return summaries;
}
