import { DAY_MS, dayInJapan, eraDateOf } from "../../japanese/dates.ts";
import type { Hunk } from "../../japanese/diff.ts";
import { withCommas } from "../../japanese/numerals.ts";
import type { EditionFields } from "../../library/describe/editions.ts";
import { type Fill, type Html, html } from "../../render/html/markup.ts";
import { comparisonHtml } from "../../render/html/tables.ts";
import { CHANGE_LABELS } from "../../render/labels.ts";
import { changes } from "../../tools/changes.ts";
import { history } from "../../tools/history.ts";
import { documentHref, hrefOf, pageHref } from "../addresses.ts";
import { dayField, documentLink, kindSelect, mainColumn, notes, pager } from "../parts.ts";
import { ask, type Page, type Visit } from "../visit.ts";
import { failureOf } from "./errors.ts";

interface Step {
  at: string;
  change: string;
  diff: Hunk[];
  revision?: EditionFields["revision"];
  cited_as?: string;
  renumbered_from?: string;
  date_only?: boolean;
}

const PAGE_SIZE = 20;
const RECENT_DAYS = 90;
const LONGEST_ADDITION = 200;

export async function changesPage({ library, fields }: Visit): Promise<Page> {
  const since = fields.get("since") ?? dayInJapan(new Date(Date.now() - RECENT_DAYS * DAY_MS).toISOString());
  const filters = { since, until: fields.get("until"), kind: fields.get("kind") };
  const offset = fields.number("offset") ?? 0;
  const title = "変わった文書";
  const head = html`<h1>${title}</h1>
<form class="filters"><span>${dayField("期間", "since", since)} ${dayField("～", "until", filters.until)}</span>${kindSelect(filters.kind)}<button>表示</button></form>`;
  try {
    const found = await ask(changes, { ...filters, offset, limit: PAGE_SIZE }, library);
    const at = (start: number): string => hrefOf("/changes", { ...filters, offset: start });
    const items = found.changes.map(
      (each) =>
        html`<section class="step"><h2>${documentLink(each)}</h2>${stepHtml(each, html`<a href="${pageHref("history", each.citation)}">履歴</a>`)}</section>`,
    );
    const main = [
      head,
      html`<p>${found.total > 0 ? `全 ${withCommas(found.total)} 件` : "この期間に見つかった変更はありません。"}</p>`,
      notes("quiet", found.note, found.coverage.note),
      notes("warning", found.freshness.warning),
      items,
      pager(
        offset > 0 && at(Math.max(0, offset - PAGE_SIZE)),
        offset + PAGE_SIZE < found.total && at(offset + PAGE_SIZE),
      ),
    ];
    return { title, main: mainColumn(main, "wide") };
  } catch (error) {
    const { explanation, status } = failureOf(library, error);
    return { title, status, main: mainColumn([head, explanation], "wide") };
  }
}

export async function historyPage({ library, name }: Visit): Promise<Page> {
  const found = await ask(history, { citation: name }, library);
  const { citation, versions, note, outdated } = found;
  const items = versions.toReversed().map((version) => {
    const href = documentHref(citation, undefined, version.revision?.enforced_on ?? version.at);
    return html`<section class="step">${stepHtml(version, html`<a href="${href}">この時点の全文</a>`)}</section>`;
  });
  const title = `${citation} の履歴`;
  const main = html`<p class="place">${documentLink(found)}</p><h1>${title}</h1>
${notes("warning", outdated)}${versions.length < 2 && html`<p>初めて取得してから、文面は変わっていません。</p>`}${notes("quiet", note)}${items}`;
  return { title, main: mainColumn(main, "wide") };
}

function stepHtml({ at, change, diff, revision, cited_as, renumbered_from, date_only }: Step, link: Html): Fill {
  const facts = [
    `${eraDateOf(at)}に取得`,
    revision && `${eraDateOf(revision.enforced_on)}施行の版`,
    renumbered_from && `${renumbered_from} → ${cited_as}`,
    date_only && "基準日だけの変更",
  ];
  const head = html`<p class="facts"><span class="kind">${CHANGE_LABELS[change] ?? change}</span>${facts.map((fact) => fact && html`<span>${fact}</span>`)}${link}</p>`;
  if (change === "added")
    return html`${head}<p class="snippet">${Bun.sliceAnsi(diff[0]?.after.replaceAll("\n", " ") ?? "", 0, LONGEST_ADDITION, "…")}</p>`;
  const rows = diff.map(({ parts, before, after }) => ({
    before: before
      ? parts.map(({ op, text }) => (op === "same" ? text : op === "removed" && html`<del>${text}</del>`))
      : "（新設）",
    after: after
      ? parts.map(({ op, text }) => (op === "same" ? text : op === "added" && html`<ins>${text}</ins>`))
      : "（削除）",
  }));
  return [head, rows.length > 0 && comparisonHtml(rows, ["変更後", "変更前"])];
}
