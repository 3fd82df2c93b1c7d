import documentStyle from "../render/html/document.css" with { type: "text" };
import { html, wholePage } from "../render/html/markup.ts";
import { VERSION } from "../support/version.ts";
import readerStyle from "./reader.css" with { type: "text" };
import type { Page } from "./visit.ts";

export const STYLE = documentStyle + readerStyle;
export const STYLE_PATH = `/style-${Bun.hash(STYLE).toString(36)}.css`;

/** What every page of the reader has around it. */
export function framed({ title, main, keyword = "" }: Page): string {
  const box =
    keyword !== null &&
    html`<form role="search" action="/"><input type="search" name="q" value="${keyword}" aria-label="検索語、質問、引用" placeholder="質問、語句、引用" accesskey="/"><button>検索</button></form>`;
  const body = html`<a class="skip" href="#main">本文へ</a>
<header class="bar">
<a class="name" href="/">houki-nta</a>
${box}
<nav aria-label="メニュー"><a href="/browse/">目次</a><a href="/changes">変更</a><a href="/verify">引用の確認</a></nav>
</header>
${main}
<footer class="colophon">houki-nta v${VERSION}　各サイトの文書を加工して表示しています。税務上の助言ではありません。判断の前に出典で確かめてください。</footer>`;
  const head = html`<link rel="stylesheet" href="${STYLE_PATH}">
<link rel="icon" href="data:,">`;
  return wholePage(title ? `${title} - houki-nta` : "houki-nta", head, body);
}
