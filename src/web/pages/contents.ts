import { eraDateOf } from "../../japanese/dates.ts";
import { withCommas } from "../../japanese/numerals.ts";
import { standingBadge } from "../../render/html/document.ts";
import { type Fill, type Html, html, outsideLink } from "../../render/html/markup.ts";
import type { Contents } from "../../tools/browse/contents.ts";
import type { DocumentEntry, Entry, PlaceEntry } from "../../tools/browse/entries.ts";
import { browse } from "../../tools/browse.ts";
import { documentHref, pageHref } from "../addresses.ts";
import { documentLink, kindOfType, mainColumn, notes, pager } from "../parts.ts";
import { ask, type Page, type Visit } from "../visit.ts";

/** The shelves, a table of contents, or the documents of a section. */
export async function contentsPage({ library, name, fields }: Visit): Promise<Page> {
  const contents = await ask(browse, { place: name, page: fields.number("page") ?? 1 }, library);
  const { title, count, entries, path, note, missing = [], page = 1, pages = 1 } = contents;
  const at = (number: number): string => pageHref("browse", contents.browse ?? "", { page: number });
  const gaps = missing.map((each) => html`<li>${outsideLink(each.sourceUrl, each.title || each.sourceUrl)}</li>`);
  const isOfBook = entries.some((entry) => ("first" in entry && entry.first) || "abbr" in entry);
  const readThrough =
    isOfBook && path.length > 1 && html`<a href="${documentHref(contents.browse ?? "")}">通して読む</a>`;
  const main = html`${name && html`<p class="place">${trailHtml(path)}</p>`}
<h1>${title}</h1>
<p class="facts"><span>${withCommas(count)} 件</span>${pages > 1 && html`<span>${page}／${pages} ページ</span>`}${readThrough}</p>
${searchWithin(contents)}
${notes("note", note)}${gaps.length > 0 && html`<details><summary>取得できていないページ</summary><ul>${gaps}</ul></details>`}
${entries[0]?.type === "kind" ? shelvesHtml(entries) : listHtml(entries)}
${pager(page > 1 && at(page - 1), page < pages && at(page + 1))}`;
  return { title, main: mainColumn(main) };
}

export function trailHtml(path: Contents["path"]): Html {
  const links = [{ browse: "", title: "目次" }, ...path].map(
    (each) => html`<a href="${pageHref("browse", each.browse)}">${each.title}</a>`,
  );
  return html`${links}`;
}

function searchWithin({ browse: name, path, entries, title }: Contents): Fill {
  const first = entries.find((entry) => entry.type === "document");
  const filter = first && first.abbr === name && path.length === 1 && kindOfType(first.docType)?.narrowedBy;
  if (!filter) return "";
  return html`<form class="query" action="/"><input type="hidden" name="${filter}" value="${name}"><input type="search" name="q" required aria-label="${title}の中を検索" placeholder="${title}の中を検索"><button>検索</button></form>`;
}

/** Each kind is followed by its books. */
function shelvesHtml(entries: Entry[]): Html[] {
  const groups: [kind: PlaceEntry, books: Entry[]][] = [];
  for (const entry of entries) {
    if (entry.type === "kind") groups.push([entry, []]);
    else groups.at(-1)?.[1].push(entry);
  }
  return groups.map(
    ([kind, books]) =>
      html`<section class="shelf"><h2>${placeHtml(kind)}</h2>${books.length > 0 && listHtml(books)}</section>`,
  );
}

function listHtml(entries: Entry[]): Html {
  const items = entries.map((entry) =>
    entry.type === "document"
      ? html`<li${entry.current && html` aria-current="true"`}>${documentHtml(entry)}</li>`
      : html`<li class="${entry.type}">${placeHtml(entry)}</li>`,
  );
  return html`<ul class="entries">${items}</ul>`;
}

function placeHtml({ browse: name, title, count, complete, download, first, last }: PlaceEntry): Html {
  const span = first && (first === last ? first : `${first}～${last}`);
  const lack = count > 0 ? "一部未取得" : download ? "未取得" : "リンク切れ";
  return html`<a href="${pageHref("browse", name)}">${title}</a> <span class="count">${span && `${span}　／　`}${withCommas(count)} 件${!complete && `（${lack}）`}</span>`;
}

function documentHtml(entry: DocumentEntry): Html {
  const { standing, date, outdated } = entry;
  return html`${documentLink(entry)} <span class="date">${standingBadge(standing)}${outdated && html`<span class="standing">改正未反映</span>`} ${date && eraDateOf(date)}</span>`;
}
