import type { PageBlock } from "../../../formats/html/blocks.ts";
import { divisionLevel, LONGEST_HEADING } from "./outline.ts";

// What the lines around a circular's clauses are, whatever tags they were given.

const CAPTION =
  /^[(（](?!(?:注|参考|算式|計算式?|[計設]?算?例示?)\s?[\d０-９]*[)）]|[昭平令][和成]?\s?[\d０-９元].{0,3}[直課官徴査間])[^\n]*$/;
const BRACKETED = /^[〔［＜][^\n。]+[〕］＞]$/;

/** In brackets, and neither a note, a formula's label nor a record of amendments. */
export function isCaption({ text }: PageBlock): boolean {
  return CAPTION.test(text);
}

export function captionText({ text }: PageBlock): string {
  return /^[(（]/.test(text) ? text.replace(/^[(（]|[)）]$/g, "").trim() : text;
}

/** Marked as a heading by its tag or its type. */
export function isSetAsHeading({ block, text, boldLead, centered }: PageBlock): boolean {
  if (block.type === "table" || text.length > LONGEST_HEADING) return false;
  if (block.type === "heading") return true;
  if (block.images || text.endsWith("。")) return false;
  return boldLead === text || (centered && divisionLevel(text) !== undefined);
}

/** A line in plain type that is worded like a heading. It counts as one only if a clause follows it directly. */
export function couldBeHeading(line: PageBlock): boolean {
  const { block, text } = line;
  if (block.type !== "paragraph" || block.images || text.length > LONGEST_HEADING) return false;
  if (isCaption(line)) return isOneBracket(text) && !/[=＝×÷]|。.$/.test(text);
  const isDivision = /関係[〕］]?$|^第.{1,3}[編章節款][^。]{0,30}$/.test(text) && divisionLevel(text) !== undefined;
  return isDivision || BRACKETED.test(text);
}

/** Whether a heading stands over several clauses, where a caption stands over one. */
export function namesGroup({ text }: PageBlock): boolean {
  return divisionLevel(text) !== undefined || BRACKETED.test(text);
}

// 〔設例1〕 and 〔表5〕 stand inside a clause, so brackets alone do not end one.
export function endsClause(line: PageBlock): boolean {
  const { block, text } = line;
  if (!isSetAsHeading(line) || divisionLevel(text) === undefined) return false;
  const isSubheading = block.type === "heading" && /^第.*条/.test(text);
  return text.includes("関係") || !(isSubheading || /^[[〔［]/.test(text));
}

/** Whether one pair of brackets holds the whole line: true of （甲（乙）の範囲）, false of (1)　甲（乙）. */
function isOneBracket(text: string): boolean {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()（）]/g)) {
    depth += "(（".includes(bracket) ? 1 : -1;
    if (depth === 0) return index === text.length - 1 && index > 3;
  }
  return false;
}
