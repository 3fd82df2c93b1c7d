import { eraDateOf } from "../../japanese/dates.ts";
import type { Library } from "../../library/library.ts";
import { withAddress } from "../../model/addresses.ts";
import { anchorOf } from "../../render/html/blocks.ts";
import {
  type DocumentSetting,
  type DocumentView,
  documentHtml,
  landmarksHtml,
  nameOfView,
} from "../../render/html/document.ts";
import { type Fill, type Html, html } from "../../render/html/markup.ts";
import { documentsHtml } from "../../render/html/several.ts";
import { kindNamed } from "../../sources/index.ts";
import { isImage } from "../../support/paths.ts";
import { type Contents, contentsHolding } from "../../tools/browse/contents.ts";
import type { Several } from "../../tools/get/several.ts";
import { getAnything } from "../../tools/get.ts";
import { verifyCitations } from "../../tools/verify-citations.ts";
import { documentHref, hrefOf, pageHref } from "../addresses.ts";
import { briefLink, dayField, notes } from "../parts.ts";
import { type Got, lacksOf, titleOf, viewOf, viewsOf } from "../views.ts";
import { ask, type Page, unlessRefused, type Visit } from "../visit.ts";
import { trailHtml } from "./contents.ts";
import { errorPage, failureOf } from "./errors.ts";
import { relatedHtml } from "./related.ts";

/** On each side of the document, in the list of its section. */
const NEIGHBOURS = 8;

export async function documentPage({ library, name, fields }: Visit): Promise<Page> {
  const asOf = fields.get("asOf");
  try {
    const got = await ask(getAnything, { citation: name, asOf }, library);
    return "failed" in got ? await severalPage(library, got, asOf) : await pageOf(library, got);
  } catch (error) {
    // A check of the citation knows the numbers near an absent one, for every kind.
    const checked = asOf ? undefined : await unlessRefused(ask(verifyCitations, { text: name }, library));
    return errorPage(failureOf(library, error, checked?.citations[0]?.nearest), name);
  }
}

/** A section, a range or a list, to read through. */
async function severalPage(library: Library, several: Several, asOf: string | undefined): Promise<Page> {
  const { citation, count } = several;
  const views = await viewsOf(library, several);
  const title = titleOf(several, views);
  const { articles, landmarks } = documentsHtml(views, (view) => ({
    ...settingOf(view),
    actions: html`<div class="actions"><a href="${documentHref(view.citation, view.opened.address, asOf)}">関連する文書と合わせて開く</a></div>`,
  }));
  const main = html`<div class="spread">
<main id="main"><header class="lead"><h1>${title.split(" > ").at(-1)}</h1>
<div class="actions"><span class="count">${count} 件</span><a href="${pageHref("doc", citation, { asOf, format: "html" })}">ファイルに保存</a><a class="jump" href="#contents">目次</a></div></header>
${notes("warning", ...lacksOf(several))}${articles}</main>
<nav class="contents" id="contents" aria-label="目次"><h2>目次</h2>${landmarksHtml(landmarks)}</nav>
</div>`;
  return { title, main };
}

async function pageOf(library: Library, got: Got): Promise<Page> {
  const view = await viewOf(library, got);
  const section = await unlessRefused(contentsHolding(view.opened, { neighbours: NEIGHBOURS }, { library }));
  const { article, landmarks } = documentHtml(view, {
    ...settingOf(view),
    place: section
      ? trailHtml([...section.path, { browse: section.browse ?? "", title: section.title }])
      : got.place.map((each) => html`<span>${each}</span>`),
    actions: actionsHtml(got),
  });
  const beside = [
    landmarks.length > 1 && html`<h2><a href="#top">${got.citation}</a> の目次</h2>${landmarksHtml(landmarks)}`,
    section && sectionHtml(section),
  ];
  const main = html`<div class="spread">
<main id="main">${article}${turnsHtml(got)}</main>
<nav class="contents" id="contents" aria-label="目次">${beside}</nav>
<aside class="related" id="related" aria-label="関連する文書">${await relatedHtml(library, got)}</aside>
</div>`;
  return { title: nameOfView(view), main };
}

function settingOf({ citation, opened, asOf }: DocumentView): Omit<DocumentSetting, "place"> {
  // A statute as of a day refers to the statutes of that day.
  const day = kindNamed(opened.kind).hasEditions ? asOf?.day : undefined;
  return {
    idPrefix: "",
    hrefOf: (link) =>
      link.citation === citation && !opened.address
        ? `#${anchorOf(link.address ?? "top")}`
        : documentHref(link.citation, link.address, day),
    sourceOfImage: (url) => (isImage(url.replace(/^https?:\/\/[^/]+/, "")) ? hrefOf("/image", { url }) : undefined),
    actionsOnPdf: (url) => html`<a class="action" href="${documentHref(url)}">文字で読む</a>`,
  };
}

function actionsHtml({ citation, address, asOf, upcoming = [] }: Got): Html {
  const asked = withAddress(citation, address);
  const coming = upcoming.flatMap(({ enforced_on: day, change }) => (change === "removed" ? [] : day));
  const links: [href: string, words: string | false | undefined][] = [
    [documentHref(citation, address, asOf), address && "全文を読む"],
    [documentHref(asked), asOf && "いまの文面に戻る"],
    ...[...new Set(coming)].map((day): [string, string] => [
      documentHref(asked, undefined, day),
      `${eraDateOf(day)}の条文`,
    ]),
    [pageHref("history", citation), "履歴"],
    [pageHref("doc", asked, { asOf, format: "html" }), "ファイルに保存"],
  ];
  return html`<div class="actions">${links.map(([href, words]) => words && html`<a href="${href}">${words}</a>`)}<a class="jump" href="#contents">目次</a><a class="jump" href="#related">関連する文書</a>
<form action="${documentHref(asked)}">${dayField("時点", "asOf", asOf)}<button>表示</button></form></div>`;
}

function sectionHtml({ entries, count, title, browse: name = "" }: Contents): Fill {
  const items = entries.map((entry) => {
    if (entry.type !== "document")
      return html`<li><a href="${pageHref("browse", entry.browse)}">${entry.title}</a></li>`;
    return html`<li${entry.current && html` aria-current="page"`}>${briefLink(entry)}</li>`;
  });
  const more = items.length < count && html`<li><a class="more" href="${pageHref("browse", name)}">すべて見る</a></li>`;
  return html`<h2><a href="${pageHref("browse", name)}">${title}</a></h2><ol class="mentions">${items}${more}</ol>`;
}

function turnsHtml({ previous, next, asOf, revision }: Got): Fill {
  const turn = (rel: string, key: string, to: Got["next"]): Fill =>
    to &&
    html`<a rel="${rel}" accesskey="${key}" href="${documentHref(to.citation, undefined, revision && asOf)}"><span class="citation">${to.citation}</span> ${to.title}</a>`;
  return (
    (previous || next) &&
    html`<nav class="pager" aria-label="前後の条項">${turn("prev", "p", previous)}${turn("next", "n", next)}</nav>`
  );
}
