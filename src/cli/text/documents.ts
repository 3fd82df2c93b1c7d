import { inAgencyStyle } from "../../citations/agency-style.ts";
import { dayInJapan } from "../../japanese/dates.ts";
import { datingOf } from "../../library/describe/dating.ts";
import { whenInForce } from "../../library/describe/editions.ts";
import { legalStatusOf, placeOf, STANDING_LABELS } from "../../library/describe/summary.ts";
import { citableLabels, writtenAddress } from "../../library/statutes/open.ts";
import { attachmentsOf } from "../../render/attachments.ts";
import { caveatBelow, listsBelow } from "../../render/below.ts";
import { provenanceOf } from "../../render/provenance.ts";
import type { Shown } from "../../render/shown.ts";
import { KINDS, kindNamed } from "../../sources/index.ts";
import { asTyped } from "../../support/quoting.ts";
import type { Answer } from "../../tools/get/answer.ts";
import type { Paint } from "../output/terminal.ts";
import { runOn, type Sheet } from "./sheet.ts";

/** The column of names under a document. */
const LABEL_WIDTH = 8;

/** Every getter has the citation, and `get <citation>` has the rest too. */
type Response = { citation: string } & Partial<Answer>;

/** A document of any kind, from its blocks. */
export function showDocument(sheet: Sheet, { opened, whole = opened, blocks }: Shown, response: Response): void {
  const { citation, previous, next, cites = [], reference, note } = response;
  const { title, asOf, edition } = opened.content;
  const { standing, notice, outdated, content_notes = [] } = provenanceOf(opened);
  const [basis, ...basisNotes] = asOf?.split("\n") ?? [];
  const place = placeOf(opened).join(" > ");
  const legalNote = legalStatusOf(opened).note;
  const [samePlace, sameAddress, sameNote] = [place, opened.url, legalNote].map((each) => sheet.said.get(each));
  for (const each of [place, opened.url, legalNote]) if (!sheet.said.has(each)) sheet.said.set(each, citation);
  const { site } = kindNamed(opened.kind);
  sheet
    .line(
      sheet.named(inAgencyStyle(citation, writtenAddress(opened, whole)), title, standing && STANDING_LABELS[standing]),
    )
    .aside(!samePlace && !citation.startsWith(place) && place)
    .aside(edition ? whenInForce(edition) : basis || datingOf(opened));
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
  showImages(sheet, response.images);
  sheet.blank();
  for (const each of content_notes) sheet.note(each);
  sheet.blank();
  for (const [heading, related] of listsBelow(response)) {
    sheet.section(heading);
    for (const each of related) sheet.clipped(`${sheet.paint("cyan", each.citation)} ${each.title}`, 2);
    sheet.blank();
  }
  sheet.note(caveatBelow(response)).blank();
  showLimitsOfList(sheet, response, edition ? citableLabels(opened, whole) : []);
  // The address has a line of its own, where a terminal can open it.
  const source =
    reference?.replace(`${opened.url}、`, "") ?? `${site.label} ${citation}（${dayInJapan(opened.fetchedAt)} 取得）`;
  sheet.facts(
    [
      ["注記", basisNotes.join("\n")],
      ["注", note],
      ["前", previous ? `${previous.citation} ${previous.title}` : undefined],
      ["次", next ? `${next.citation} ${next.title}` : undefined],
      [
        "引用先",
        runOn(
          cites.filter((cited) => cited.citation !== citation).map((cited) => inAgencyStyle(cited.citation)),
          sheet.width - LABEL_WIDTH,
        ),
      ],
      ["出典", `${source}\n${sameAddress ? `アドレスは ${sameAddress} と同じ` : opened.url}`],
    ],
    0,
  );
  sheet.blank().aside(!sameNote && legalNote);
}

/** A short list under a paragraph is not all there is on the article, and an old decision's 第4項 may be today's 第5項. */
function showLimitsOfList(sheet: Sheet, { citation, interpreted_by }: Response, labels: string[]): void {
  if (!interpreted_by) return;
  const listed = KINDS.filter(({ docType }) => interpreted_by.some((each) => each.docType === docType));
  if (labels.length > 0)
    sheet.aside(
      `この${labels.length > 1 ? "号" : "項"}を明記する文書だけを挙げています。条全体については houki-nta get ${asTyped(citation)} で調べられます。`,
    );
  for (const { datedCitations } of listed) sheet.aside(datedCitations);
  sheet.blank();
}

function showImages(sheet: Sheet, images: Response["images"]): void {
  if (images) sheet.section("画像");
  if (images?.length === 0) sheet.line("この文書に画像はありません。", 2);
  for (const { number, alt, url, path, note } of images ?? [])
    sheet
      .line(`${number}. ${alt}`, 2)
      .raw(`    ${path ?? url}`)
      .note(note, 4);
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
