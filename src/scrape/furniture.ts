// The named rules for what belongs to the site rather than to a document. Nothing else is dropped.

const SILENT_TAGS = new Set([
  "script",
  "style",
  "noscript",
  "select",
  "button",
  "iframe",
  "svg",
  "template",
  "rt",
  "rp",
]);
const WIDGET_CLASS = /(?:^|\s)(?:breadcrumb|page-top-link|contents-feedback|info-btn)(?:\s|$)/;
const PDF_READER_NOTICE = /^PDF形式のファイルをご覧いただく場合には.{0,160}$|^※?PDFファイルが開けない.{0,60}$/s;
const NAVIGATION =
  /^[←→].{0,80}$|^.{0,12}(?:先頭|目次|トップ|前のページ|次のページ)(?:へ|に|へ戻る|に戻る)?$|^(?:詳細|詳しく)はこちら$|^戻る$/;

export function isFurniture(tag: string, attributes: Record<string, string>): boolean {
  return SILENT_TAGS.has(tag) || attributes.id === "cntPDFarea" || WIDGET_CLASS.test(attributes.class ?? "");
}

/** The side menu and the footer follow the content, wherever a stray tag may have closed `#bodyArea`. */
export function endsContent(tag: string, attributes: Record<string, string>): boolean {
  return tag === "footer" || attributes.id === "footer" || /(?:^|\s)right-menu(?:\s|$)/.test(attributes.class ?? "");
}

export function isNavigation(text: string, hasLink: boolean): boolean {
  return hasLink && (NAVIGATION.test(text) || PDF_READER_NOTICE.test(text));
}

/** A short page that announces an outage instead of what we asked for. */
export function isOutageNotice(text: string): boolean {
  return (
    text.length < 600 &&
    /メンテナンス(?:中|作業|の(?:ため|お知らせ)|を(?:実施|行)|により)|点検中|ただいま.{0,20}(?:停止|利用|混み)|アクセスが集中|一時的に.{0,12}利用|maintenance|service unavailable/i.test(
      text,
    )
  );
}

/** The site's "page not found" text, which it sometimes sends with status 200. */
export function isNotFoundTitle(title: string): boolean {
  return title.startsWith("指定されたページを表示できませんでした");
}
