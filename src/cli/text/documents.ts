import { dayInJapan } from "../../japanese/dates.ts";
import { whenInForce } from "../../library/editions.ts";
import { legalStatusOf, placeOf, STANDING_LABELS } from "../../library/summary.ts";
import { attachmentsOf } from "../../render/attachments.ts";
import { listsBelow } from "../../render/below.ts";
import { provenanceOf } from "../../render/provenance.ts";
import type { Shown } from "../../render/shown.ts";
import type { ResultOf } from "../../tools/definition/tool.ts";
import type { getAnything } from "../../tools/get.ts";
import type { Paint } from "../terminal.ts";
import type { Sheet } from "./sheet.ts";

/** Every getter has the citation, and `get <citation>` has the rest too. */
type Response = { citation: string } & Partial<ResultOf<typeof getAnything>>;

/** A document of any kind, from its blocks. */
export function showDocument(sheet: Sheet, { opened, blocks }: Shown, response: Response): void {
  const { citation, previous, next, cites = [], reference, note } = response;
  const { title, issuedAt, asOf, edition } = opened.content;
  const { standing, notice, outdated, content_notes = [] } = provenanceOf(opened);
  const [basis, ...basisNotes] = asOf?.split("\n") ?? [];
  sheet.line(sheet.named([citation, opened.address].join(" ").trim(), title, standing && STANDING_LABELS[standing]));
  sheet.line(
    sheet.paint(
      "dim",
      [placeOf(opened).join(" > "), issuedAt, basis, edition && whenInForce(edition)].filter(Boolean).join(" / "),
    ),
  );
  sheet.note(outdated).note(notice).blank();
  for (const block of blocks) {
    if (block.type === "table") sheet.blank().table(block.rows, 2).blank();
    else if (block.type === "heading") sheet.section(block.text);
    else sheet.line(edition ? withBracketsDimmed(block.text, sheet.paint) : block.text, 2 * (block.indent - 1));
  }
  if (response.changes) sheet.section("改正の内容（新旧対照表から）");
  for (const { page, under = "", before, after } of response.changes ?? [])
    sheet
      .line(sheet.paint("dim", `${under}${page} ページ`))
      .line(`改正前: ${before}`, 2)
      .line(`改正後: ${after}`, 2);
  const pdfs = attachmentsOf(opened);
  if (pdfs.length > 0) sheet.section("添付 PDF");
  for (const pdf of pdfs) sheet.line(pdf.title, 2).raw(`    ${sheet.paint("dim", pdf.url)}`);
  sheet.blank();
  for (const each of content_notes) sheet.note(each);
  for (const [heading, related] of listsBelow(response)) {
    sheet.section(heading);
    for (const each of related) sheet.line(`${sheet.paint("cyan", each.citation)} ${each.title}`, 2);
    sheet.blank();
  }
  sheet.facts(
    [
      ["注記", basisNotes.join("\n")],
      ["前", previous ? `${previous.citation} ${previous.title}` : undefined],
      ["次", next ? `${next.citation} ${next.title}` : undefined],
      ["引用先", cites.map((cited) => cited.citation).join("、")],
      ["引用表記", reference],
      ["注", note],
    ],
    0,
  );
  sheet.raw(sheet.paint("dim", opened.url));
  sheet.line(sheet.paint("dim", `${dayInJapan(opened.fetchedAt)} 取得。${legalStatusOf(opened).note}`));
}

/** A statute's sentence can be half brackets. With those dimmed, the main sentence reads through. */
function withBracketsDimmed(text: string, paint: Paint): string {
  let [shown, depth, from] = ["", 0, 0];
  for (const { 0: bracket, index } of text.matchAll(/[（）]/g)) {
    if (bracket === "（" && depth++ === 0) {
      shown += text.slice(from, index);
      from = index;
    } else if (bracket === "）" && depth > 0 && --depth === 0) {
      const inside = text.slice(from, index + 1);
      // （１） is a label.
      shown += /^（[０-９ａ-ｚ]+）$/.test(inside) ? inside : paint("dim", inside);
      from = index + 1;
    }
  }
  return shown + text.slice(from);
}
