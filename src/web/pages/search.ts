import { withCommas } from "../../japanese/numerals.ts";
import { TAXES } from "../../model/taxes.ts";
import { type Fill, type Html, html } from "../../render/html/markup.ts";
import { addedWordsLabel } from "../../render/labels.ts";
import { commandFor } from "../../store/location.ts";
import { browse } from "../../tools/browse.ts";
import { citedBy } from "../../tools/cited-by.ts";
import type { ResultOf } from "../../tools/definition/tool.ts";
import { searchAll } from "../../tools/search-all.ts";
import { hrefOf, pageHref } from "../addresses.ts";
import { dayField, kindSelect, mainColumn, notes, pager, resultsHtml, select } from "../parts.ts";
import { ask, type Page, type Visit } from "../visit.ts";
import { failureOf } from "./errors.ts";

const FILTERS = ["kind", "tax", "book", "law", "since", "until", "sort"] as const;
const PAGE_SIZE = 10;
const EXAMPLES = ["社員旅行は何泊まで経費？", "役員 退職給与", "法基通9-2-32", "法法34②"];

type Filters = Partial<Record<(typeof FILTERS)[number], string>>;

export async function searchPage({ library, fields }: Visit): Promise<Page> {
  const keyword = fields.get("q");
  const filters: Filters = Object.fromEntries(FILTERS.map((name) => [name, fields.get(name)]));
  const form = searchForm(keyword, filters);
  if (keyword === undefined)
    return { title: "", keyword: null, main: mainColumn(await welcome(library, form), "home") };
  const offset = fields.number("offset") ?? 0;
  const page = (content: Fill, status?: number): Page => ({
    title: `${keyword} の検索結果`,
    keyword: null,
    status,
    main: mainColumn([html`<h1 class="unseen">検索結果</h1>`, form, content]),
  });
  try {
    const found = await ask(searchAll, { keyword, ...filters, offset, limit: PAGE_SIZE }, library);
    const at = (start: number): string => hrefOf("/", { q: keyword, ...filters, offset: start });
    const hasMore = found.next_actions?.some(({ action }) => action === searchAll.name) ?? false;
    return page([
      foundHtml(found, offset, filters.kind),
      pager(offset > 0 && at(Math.max(0, offset - PAGE_SIZE)), hasMore && at(offset + PAGE_SIZE)),
    ]);
  } catch (error) {
    const { explanation, status } = failureOf(library, error);
    return page(explanation, status);
  }
}

function searchForm(keyword: string | undefined, { kind, tax, book, law, since, until, sort }: Filters): Html {
  const within = Object.entries({ book, law }).map(
    ([name, value]) =>
      value && html`<label><input type="checkbox" name="${name}" value="${value}" checked> ${value}の中だけ</label>`,
  );
  return html`<form class="search" role="search" action="/">
<div class="query"><input type="search" name="q" value="${keyword}" aria-label="検索語、質問、引用" placeholder="質問、語句、引用" accesskey="/"${keyword === undefined && html` autofocus`}><button>検索</button></div>
<div class="filters">${within}
${kindSelect(kind)}
${select("税目", "tax", tax, [["", "すべて"], ...Object.entries(TAXES)])}
<span>${dayField("日付", "since", since)} ${dayField("～", "until", until)}</span>
${select("並び", "sort", sort, [
  ["", "関連の強い順"],
  ["date", "新しい順"],
])}
</div>
</form>`;
}

function foundHtml(found: ResultOf<typeof searchAll>, offset: number, kind: string | undefined): Fill {
  const { keyword, results, exact_count, expanded, hint, note, freshness, coverage, searched } = found;
  const citing = found.next_actions?.flatMap(({ action, example: { citation } = {} }) =>
    action === citedBy.name && typeof citation === "string"
      ? html`<p><a href="${pageHref("cited-by", citation, { kind })}">${citation} を引用する文書</a></p>`
      : [],
  );
  const facts = [
    `${withCommas(searched.documents)} 件の文書から検索`,
    results.length > 0 && `${offset + 1}～${offset + results.length} 件目`,
    exact_count > 0 && `すべての語を含む文書は ${withCommas(exact_count)} 件`,
    addedWordsLabel(keyword, expanded),
  ];
  return [
    notes("quiet", facts.filter(Boolean).join("　／　")),
    notes("warning", hint, freshness.warning),
    citing,
    notes("note", note),
    resultsHtml(results),
    notes("quiet", !hint && coverage.note),
  ];
}

async function welcome(library: Visit["library"], form: Html): Promise<Fill> {
  const heading = html`<h1>税法と通達を引く</h1>`;
  const shelves = await ask(browse, {}, library).catch((error: unknown) => failureOf(library, error));
  if (!("entries" in shelves) || shelves.count === 0) {
    const command = (words: string): Html => html`<pre><code>${commandFor(library.location, words)}</code></pre>`;
    return html`${heading}<h2>まだ文書がありません</h2>${"explanation" in shelves && shelves.explanation}
<p>別のターミナルで次のコマンドを実行し、このページを読み込み直してください。取得の途中でも検索できます。</p>
<p>基本通達とタックスアンサーだけを先に入れる:</p>${command("download tsutatsu tax-answer")}
<p>すべて入れる:</p>${command("download")}
<p>同僚が書き出したスナップショットから入れる:</p>${command("import nta.snapshot")}`;
  }
  const kinds = shelves.entries.flatMap((entry) =>
    entry.type === "kind" && entry.count > 0
      ? html`<li><a href="${pageHref("browse", entry.browse)}">${entry.title} <span class="count">${withCommas(entry.count)} 件</span></a></li>`
      : [],
  );
  return html`${heading}${form}
<p class="examples">例: ${EXAMPLES.map((q) => html`<a href="${hrefOf("/", { q })}">${q}</a>`)}</p>
<h2>収録している文書</h2><ul class="shelves">${kinds}</ul>`;
}
