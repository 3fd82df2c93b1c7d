import { withCommas } from "../../japanese/numerals.ts";
import type { Several } from "../../tools/get/several.ts";
import type { Sheet } from "./sheet.ts";

const LONGEST_RULE = 80;

/** A section, a range or a list. What is lacking is said first and last, so that it is seen however long the text is. */
export function showSeveral(sheet: Sheet, several: Several, showDocument: (index: number) => void): void {
  const { citation, title, count, documents, page, pages } = several;
  const rule = sheet.paint("dim", "─".repeat(Math.min(sheet.width, LONGEST_RULE)));
  sheet.line(`${sheet.paint("bold", title ?? citation)}（${withCommas(count)} 件）`);
  showLacks(sheet, several, true);
  for (const [index, { part, parts }] of documents.entries()) {
    sheet.blank().raw(rule);
    showDocument(index);
    if (part) sheet.line(`（この文書は ${parts} ページにわたり、ここはその ${part} ページ目です）`);
  }
  if (!several.complete) showLacks(sheet.blank().raw(rule), several, false);
  if (page && pages && page < pages)
    sheet.blank().line(`${page}/${pages} ページ。続きは --page ${page + 1} で表示できます。`);
}

function showLacks(sheet: Sheet, { failed, note, missing = [] }: Several, inFull: boolean): void {
  for (const { citation, error, hint } of failed)
    sheet.note(`開けません: ${citation}: ${error}`).note(inFull ? hint : "", 2);
  sheet.note(note);
  for (const each of inFull ? missing : []) sheet.note(`未取得: ${each.title || each.sourceUrl}`, 2);
}
