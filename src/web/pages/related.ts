import { withCommas } from "../../japanese/numerals.ts";
import type { Library } from "../../library/library.ts";
import { withAddress } from "../../model/addresses.ts";
import type { Kind } from "../../model/kind.ts";
import { type Fill, type Html, html } from "../../render/html/markup.ts";
import { citedBy } from "../../tools/cited-by.ts";
import { pageHref } from "../addresses.ts";
import { briefLink, documentLink, kindOfType, kindSelect, mainColumn, notes, pager, resultsHtml } from "../parts.ts";
import type { Got } from "../views.ts";
import { ask, type Page, unlessRefused, type Visit } from "../visit.ts";

type Mention = { citation: string; title?: string };

const OPEN_ITEMS = 6;
const MOST_BESIDE = 20;
const PAGE_SIZE = 20;
const PARTIAL = "まだ取得していない文書は、ここに出ません。";

/** Beside an article, its orders and what interprets it. Beside any other document, those that cite it. */
export async function relatedHtml(library: Library, got: Got): Promise<Fill> {
  const { citation, address, cites, implemented_by = [], interpreted_by, interpreted_by_total = {} } = got;
  const all = (kind?: string): string =>
    pageHref("cited-by", interpreted_by && address ? `${citation} ${address}` : citation, { kind });
  const citing = interpreted_by
    ? undefined
    : await unlessRefused(ask(citedBy, { citation, limit: MOST_BESIDE }, library));
  const byKind = [...Map.groupBy(interpreted_by ?? [], ({ docType }) => kindOfType(docType) as Kind)]
    .sort(([a], [b]) => rankOf(a) - rankOf(b))
    .map(([kind, mentions]) => group(kind.label, mentions, interpreted_by_total[kind.docType], all(kind.name)));
  return [
    group("政令・省令", implemented_by),
    byKind,
    citing && group("この文書を引用する文書", citing.results, citing.total, all()),
    group("この文書が引用するもの", cites),
    notes("quiet", (got.coverage ?? citing?.coverage)?.complete === false && PARTIAL),
    interpreted_by && html`<p><a class="more" href="${all()}">この条を引用する文書をすべて見る</a></p>`,
  ];
}

/** Clauses, then decisions, which alone have sections, then the rest. */
function rankOf({ hasBooks, sections }: Kind): number {
  return hasBooks ? 0 : sections.length > 0 ? 1 : 2;
}

function group(heading: string, mentions: Mention[], total = mentions.length, restHref?: string): Fill {
  if (mentions.length === 0) return "";
  const items = mentions.map((mention) => html`<li>${briefLink(mention)}</li>`);
  if (total > mentions.length && restHref) items.push(html`<li><a class="more" href="${restHref}">すべて見る</a></li>`);
  const list = (some: Html[]): Html => html`<ul class="mentions">${some}</ul>`;
  const folded = items.length > OPEN_ITEMS + 1 ? items.splice(OPEN_ITEMS) : [];
  const rest =
    folded.length > 0 &&
    html`<details><summary>ほか ${withCommas(total - OPEN_ITEMS)} 件</summary>${list(folded)}</details>`;
  return html`<section><h2>${heading} <span class="count">${withCommas(total)}</span></h2>${list(items)}${rest}</section>`;
}

export async function citedByPage({ library, name, fields }: Visit): Promise<Page> {
  const [kind, offset = 0] = [fields.get("kind"), fields.number("offset")];
  const found = await ask(citedBy, { citation: name, kind, offset, limit: PAGE_SIZE }, library);
  const { citation, address, total, results, note, coverage } = found;
  const at = (start: number): string => pageHref("cited-by", name, { kind, offset: start });
  const title = `${withAddress(citation, address)} を引用する文書`;
  const main = html`<p class="place">${documentLink(found)}</p><h1>${title}</h1>
<form class="filters">${kindSelect(kind)}<button>絞り込む</button></form>
${notes("quiet", total > 0 ? `全 ${withCommas(total)} 件` : "引用している文書はありません。", note)}
${resultsHtml(results)}${notes("quiet", coverage.note)}
${pager(offset > 0 && at(Math.max(0, offset - PAGE_SIZE)), offset + PAGE_SIZE < total && at(offset + PAGE_SIZE))}`;
  return { title, main: mainColumn(main) };
}
