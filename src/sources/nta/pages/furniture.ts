import type { PageBlock } from "../../../formats/html/blocks.ts";
import type { Element } from "../../../formats/html/layout.ts";
import { isPdf } from "../../../support/paths.ts";

// What belongs to the site rather than to a document: menus, navigation lines and standard notices.

const WIDGET_CLASS = /(?:^|\s)(?:breadcrumb|page-top-link|contents-feedback|info-btn)(?:\s|$)/;
const END_OF_CONTENT = /<\/div>\s*<\/div>.*page-top-link|<\/(?:p|div)>\s*<!--\s*(?:Instance|\/)[^<]*$/s;
const PDF_READER_NOTICE = /^PDF形式のファイルをご覧いただく場合には.{0,160}$|^※?PDFファイルが開けない.{0,60}$/s;
const NAVIGATION =
  /^[←→].{0,80}$|^.{0,12}(?:先頭|目次|トップ|前のページ|次のページ)(?:へ|に)?$|^(?:詳細|詳しく)はこちら$|^戻る$/;
const WAY_BACK = /^[^。]{0,24}(?:先頭|目次|トップ|前のページ)[へに]戻る$/;
const OTHER_RULINGS = /^全国の文書回答事例を検索したい方はこちらをご覧ください。$|^○ ?国税庁文書回答税目別検索$/;
const GENERAL_CONTACT =
  /^国税に関するご相談は、[^。]*相談窓口\s?をご[^。]*。?$|^(?:はい|いいえ)$|^今後の改善のための参考と[^。]*アンケート[^。]*。[^。]*。?$/;
const OUTAGE =
  /メンテナンス(?:中|作業|の(?:ため|お知らせ)|を(?:実施|行)|により)|点検中|ただいま.{0,20}(?:停止|利用|混み)|アクセスが集中|一時的に.{0,12}利用|maintenance|service unavailable/i;
const DOCUMENT_MARK =
  /^(?:No\.\s?\d|【(?:照会|回答)|別\s?紙|[\d０-９の]+[-－‐―][\d０-９]|第.{1,3}[章節款条])|殿$|回答内容/m;

export function isWidget({ attributes }: Element): boolean {
  return attributes.id === "cntPDFarea" || WIDGET_CLASS.test(attributes.class ?? "");
}

/** No widget holds a heading or an indented paragraph, so one that was never closed ends there. */
export function endsWidget({ tag, attributes }: Element): boolean {
  return /^h[1-3]$/.test(tag) || (tag === "p" && /\bindent1/.test(attributes.class ?? ""));
}

/** The side menu and the footer follow the content, wherever a stray tag may have closed `#bodyArea`. */
export function followsContent({ tag, attributes }: Element): boolean {
  return tag === "footer" || attributes.id === "footer" || /(?:^|\s)right-menu(?:\s|$)/.test(attributes.class ?? "");
}

/** A comment that was never closed runs on to the end of a template comment, past the end of the content. */
export function isRunawayComment(comment: string): boolean {
  return comment.includes("<!--") && END_OF_CONTENT.test(comment.slice(-400));
}

/** A line that only leads elsewhere. One that links to a PDF never counts, because the PDF is an attachment. */
export function isNavigation({ text, links }: PageBlock): boolean {
  if (text.length > 250 || links.some(({ href }) => isPdf(href))) return false;
  if (links.length > 0 && NAVIGATION.test(text)) return true;
  return WAY_BACK.test(text) || PDF_READER_NOTICE.test(text) || OTHER_RULINGS.test(text);
}

/** The sentences that close every tax answer. A contact for one subject is part of its article. */
export function isGeneralContact(text: string): boolean {
  return text.length < 200 && GENERAL_CONTACT.test(text);
}

/** A short page that announces an outage. A clause number or the like shows a short document about maintenance instead. */
export function isOutageNotice(blocks: PageBlock[]): boolean {
  if (blocks.length >= 12 || blocks.some(({ boldLead }) => /^[\d０-９]+$/.test(boldLead))) return false;
  const text = blocks.map((block) => block.text).join("\n");
  return text.length < 600 && OUTAGE.test(text) && !DOCUMENT_MARK.test(text);
}

/** The site's "page not found" text, which it sometimes sends with status 200. */
export function isErrorTitle(title: string): boolean {
  return title.startsWith("指定されたページを表示できませんでした");
}
