import { eraDateOf } from "../../japanese/dates.ts";
import type { Library } from "../../library/library.ts";
import { type Fill, html } from "../../render/html/markup.ts";
import type { NextAction } from "../../support/errors.ts";
import { errorResponse } from "../../tools/definition/tool.ts";
import { hrefOf, pageHref } from "../addresses.ts";
import { documentLink, mainColumn, message, notes } from "../parts.ts";
import type { Page } from "../visit.ts";

type Candidate = { citation?: string; browse?: string; title?: string; issuedAt?: string | null };

export interface Failure {
  status: number;
  heading: string;
  explanation: Fill;
}

const MULTIPLE_CHOICES = 300;

/** What went wrong, and the ways on from there. */
export function failureOf(library: Library, error: unknown, nearest: string[] = []): Failure {
  const response = errorResponse(library.explained(error));
  const candidates = (response.candidates ?? []) as Candidate[];
  const actions = (response.next_actions ?? []) as NextAction[];
  const choices = candidates.map(
    ({ citation, browse = "", title, issuedAt }) =>
      html`<li>${citation ? documentLink({ citation, title }) : html`<a href="${pageHref("browse", browse)}">${title}</a>`}${issuedAt && html` <span class="date">${eraDateOf(issuedAt)}</span>`}</li>`,
  );
  const isChoice = response.code === "INVALID_ARGUMENT" && candidates.some(({ citation }) => citation);
  const hint =
    isChoice || response.hint?.includes("--help")
      ? undefined
      : response.hint?.replaceAll("houki-nta search ", "「検索」");
  const ways = actions.flatMap(({ action, reason, example: { citation, command } = {} }) => {
    if (action === "nta_get" && typeof citation === "string")
      return html`<li>${reason}: ${documentLink({ citation })}</li>`;
    return typeof command === "string" && !hint?.includes(command)
      ? html`<li>${reason}: <code>${command}</code></li>`
      : [];
  });
  const near = nearest.map((citation) => html`<li>${documentLink({ citation })}</li>`);
  const status = isChoice ? MULTIPLE_CHOICES : statusOf(response.code);
  return {
    status,
    heading: isChoice ? "どれを開きますか" : response.certain ? "見つかりません" : "表示できません",
    explanation: [
      html`<p class="${isChoice ? "" : "warning"}" role="alert">${message(response.error)}</p>`,
      hint && html`<p>${message(hint)}</p>`,
      [choices, ways].map((items) => items.length > 0 && html`<ul class="entries">${items}</ul>`),
      near.length > 0 && html`<h2>近い番号</h2><ul class="entries">${near}</ul>`,
    ],
  };
}

function statusOf(code: string): number {
  if (code === "INVALID_ARGUMENT") return 400;
  if (code.endsWith("_NOT_FOUND") || code === "OUT_OF_SCOPE") return 404;
  if (code.startsWith("SOURCE_")) return 502;
  return code.startsWith("DB_") ? 503 : 500;
}

export function errorPage({ status, heading, explanation }: Failure, asked = ""): Page {
  const search =
    /^(?!https?:)./.test(asked) && html`<a href="${hrefOf("/", { q: asked })}">「${asked}」を検索する</a>　`;
  const main = html`<h1>${heading}</h1>${explanation}<p>${search}<a href="/browse/">目次から探す</a></p>`;
  return { title: heading, status, keyword: asked, main: mainColumn(main) };
}

export function refusal(status: number, heading: string, why: string): Page {
  return errorPage({ status, heading, explanation: notes("note", why) });
}
