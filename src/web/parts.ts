import { eraDateOf } from "../japanese/dates.ts";
import type { EditionFields } from "../library/describe/editions.ts";
import type { Summary } from "../library/describe/summary.ts";
import type { Kind } from "../model/kind.ts";
import { standingBadge } from "../render/html/document.ts";
import { withTag } from "../render/html/marks.ts";
import { type Fill, type Html, html } from "../render/html/markup.ts";
import { KINDS } from "../sources/index.ts";
import type { Place } from "../store/places.ts";
import { documentHref } from "./addresses.ts";

// What several pages show alike.

type Result = Summary & EditionFields & Place & { snippet: string; date?: string; also_filed_as?: string[] };

export function kindOfType(docType: string): Kind | undefined {
  return KINDS.find((kind) => kind.docType === docType);
}

/** A message of an operation. It sets a command in backquotes. */
export function message(text: string): Html {
  // The spaces that set off a tool's name look like gaps around the reader's word for it.
  const pieces = text.replace(/ (?=「)|(?<=」) /g, "").split("`");
  return html`${pieces.map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : piece))}`;
}

export function notes(look: "note" | "warning" | "quiet", ...texts: (string | false | undefined)[]): Fill {
  return texts.map((text) => text && html`<p class="${look}">${message(text)}</p>`);
}

export function documentLink(
  { citation, title }: { citation: string; title?: string },
  href = documentHref(citation),
): Html {
  return html`<a href="${href}"><span class="citation">${citation}</span> ${title}</a>`;
}

/** For a narrow column. An id such as hojin/11/15 tells a person nothing, and would crowd out the title. */
export function briefLink({ citation, title, standing }: Pick<Summary, "citation"> & Partial<Summary>): Html {
  const name = title ? citation.replace(/(?: [a-z][\w-]*|^)\/\S*$/, "") : citation;
  const isSaidAlready = title && (name.endsWith(title) || (standing === "deleted" && title === "削除"));
  return html`<a href="${documentHref(citation)}" title="${citation} ${title}"><span class="citation">${name}</span> ${standingBadge(standing)} ${!isSaidAlready && title}</a>`;
}

export function resultsHtml(results: Result[]): Html {
  const items = results.map((result) => {
    const { citation, docType, standing, date, revision, upcoming, outdated, section, address, snippet } = result;
    const coming = !outdated && upcoming?.[0];
    const facts = [
      revision ? `${eraDateOf(revision.enforced_on)}施行の版` : date && eraDateOf(date),
      coming && `${eraDateOf(coming.enforced_on)}に改正あり`,
      [...new Set([section, address?.replace(/#(\d+)/g, "（$1 つ目）")])].filter(Boolean).join(" "),
      result.also_filed_as && `同じ文書: ${result.also_filed_as.join("、")}`,
    ];
    return html`<li>
<h2>${documentLink(result, documentHref(citation, address))}</h2>
<p class="facts"><span class="kind">${kindOfType(docType)?.label}</span>${standingBadge(standing)}${facts.map((fact) => fact && html`<span>${fact}</span>`)}</p>
<p class="snippet">${withTag("b", snippet, unescaped)}</p>
${notes("warning", outdated)}</li>`;
  });
  return html`<ol class="results">${items}</ol>`;
}

function unescaped(snippet: string): string {
  return snippet.replace(/&(lt|gt|amp);/g, (_, name: string) => ({ lt: "<", gt: ">" })[name] ?? "&");
}

export function pager(previous: string | false, next: string | false): Fill {
  if (!previous && !next) return "";
  return html`<nav class="pager" aria-label="ページ">${previous && html`<a rel="prev" href="${previous}">前のページ</a>`}${next && html`<a rel="next" href="${next}">次のページ</a>`}</nav>`;
}

export function select(label: string, name: string, chosen: string | undefined, options: [string, string][]): Html {
  // An address can hold a list that the menu does not offer, and the next search should keep it.
  const all = !chosen || options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
  const items = all.map(
    ([value, words]) => html`<option value="${value}"${value === chosen && html` selected`}>${words}</option>`,
  );
  return html`<label>${label} <select name="${name}">${items}</select></label>`;
}

export function kindSelect(chosen: string | undefined): Html {
  return select("種別", "kind", chosen, [
    ["", "すべて"],
    ...KINDS.map(({ name, label }): [string, string] => [name, label]),
  ]);
}

/** A text field, since people write a day by its era too. */
export function dayField(label: string, name: string, value: string | undefined): Html {
  return html`<label>${label} <input class="day" name="${name}" value="${value}" placeholder="例: R8.4.1"></label>`;
}

export function mainColumn(content: Fill, look = ""): Html {
  return html`<main id="main" class="column ${look}">${content}</main>`;
}
