import { type EditionFields, editionFields, editionNotes } from "../library/describe/editions.ts";
import { type IndexMark, indexMarkWithNotice } from "../library/describe/index-mark.ts";
import { type Summary, summaryOfOpened } from "../library/describe/summary.ts";
import type { OpenedDocument } from "../library/opened.ts";
import { fullAddress } from "../model/links.ts";
import { kindNamed } from "../sources/index.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { worded } from "../support/audience.ts";
import { isImage } from "../support/paths.ts";
import { asTyped } from "../support/quoting.ts";
import { isOnlyPdf } from "./attachments.ts";

const REMOVED_BY_REVISION =
  "この番号の条文は、現行の版にはありません。改正で無くなる前の、最後に取得した文面を返しています。";
const MOST_ALT_TEXTS = 10;
const MOST_PAGES_NAMED = 30;
const LONGEST_ALT_TEXT = 60;

export interface Provenance extends IndexMark, EditionFields {
  source: OpenedDocument["source"];
  standing?: Summary["standing"];
  notice: string | null;
  content_notes?: string[];
}

/** Where a text came from, and what to beware of in it. */
export function provenanceOf(opened: OpenedDocument): Provenance {
  return {
    source: opened.source,
    standing: summaryOfOpened(opened).standing,
    ...indexMarkWithNotice(opened.withdrawnAt),
    ...(opened.withdrawnAt && opened.content.edition && { notice: REMOVED_BY_REVISION }),
    ...editionFields(opened.content),
    content_notes: unlessEmpty([...(opened.notes ?? []), ...editionNotes(opened), ...contentNotes(opened)]),
  };
}

/** What a reader must know that the text itself does not show. */
function contentNotes(opened: OpenedDocument): string[] {
  const { kind, content, origin, isPageDead, isUnconfirmed, address, caveat } = opened;
  const missing = content.missingParts?.map((path) => fullAddress(path, origin));
  return [
    content.abolished && `国税庁は廃止されたものとして掲載しています（${content.abolished}）。`,
    content.superseded,
    caveat,
    !address && kindNamed(kind).isSummaryOnly?.(content) && "収録しているのは要旨だけで、全文はありません。",
    isOnlyPdf(opened) && "この文書の本文は、添付の PDF にあります。",
    !opened.hasImagesDelivered && imageNote(opened),
    missing &&
      `別紙や章のうち ${missing.length} ページは取得できていません（リンク切れか、次の download で取得するページです）: ${missing.join(" ")}`,
    content.pagesWithoutText &&
      (content.blocks.length === 0
        ? "この PDF には文字の情報（テキスト層）が無いため、読み取れません。出典の PDF を開いて確かめてください。"
        : `PDF の ${content.pagesWithoutText.slice(0, MOST_PAGES_NAMED).join("、")} ページ${content.pagesWithoutText.length > MOST_PAGES_NAMED ? "など" : ""}には文字の情報がありません（白紙か画像です）。`),
    isUnconfirmed &&
      "前回の download では、この PDF を取得できないか、読み取れませんでした。新しい版が出ている可能性があります。",
    isPageDead && "出典のページは現在リンク切れです。最後に取得できた本文を返しています。",
  ].filter((note) => typeof note === "string");
}

/** That the text lacks what its images show, and how to see them. */
function imageNote(opened: OpenedDocument): string | undefined {
  const images = opened.content.blocks.flatMap((block) => block.images ?? []);
  if (images.length === 0) return undefined;
  const alts = [...new Set(images.map(({ alt }) => alt).filter(Boolean))]
    .slice(0, MOST_ALT_TEXTS)
    .map((alt) => `「${alt.slice(0, LONGEST_ALT_TEXT)}」`)
    .join("");
  const count = `算式や図などの画像が ${images.length} 件あり`;
  const unread = `${count}、中身は読み取れません${alts && `（代替テキスト: ${alts}）`}。`;
  if (opened.hasImagesOutOfReach || !images.some(({ src }) => isImage(src)))
    return `${unread}出典のページで確かめてください。`;
  const command = `houki-nta get ${asTyped(summaryOfOpened(opened).citation)} --images`;
  return worded({
    programs: `${unread}nta_get に images: true（シェルでは --images）を付けて画像を受け取るか、出典のページで確かめてください。`,
    people: `${count}、文字にはできません。\`${command}\` で保存するか、\`houki-nta web\` か出典のページで見てください。`,
  });
}
