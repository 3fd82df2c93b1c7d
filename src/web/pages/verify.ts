import { htmlOfSheet, isPastedSheet } from "../../formats/sheet.ts";
import { eraDateOf } from "../../japanese/dates.ts";
import { withAddress } from "../../model/addresses.ts";
import { type Mark, marked } from "../../render/html/marks.ts";
import { type Fill, type Html, html } from "../../render/html/markup.ts";
import { STATUS_LABELS, verdictLabelOf } from "../../render/labels.ts";
import type { ResultOf } from "../../tools/definition/tool.ts";
import { verifyCitations } from "../../tools/verify-citations.ts";
import type { Checked } from "../../verify/draft.ts";
import { documentHref, pageHref } from "../addresses.ts";
import { dayField, documentLink, mainColumn, notes } from "../parts.ts";
import { ask, type Page, type Visit } from "../visit.ts";
import { failureOf } from "./errors.ts";

type Verified = ResultOf<typeof verifyCitations>;
type Numbered = Checked & { number: number };

const TITLE = "引用の確認";
const MOST_IN_INDEX = 50;
/** In characters. Encoded, a longer list would not fit in a request's address. */
const LONGEST_LIST = 800;

export function draftPage(): Page {
  const about = html`<p>下書きを貼り付けると、法令・通達・事例・裁決の引用が実在するか、「」の引用文が本文どおりかを確かめます。下書きは保存せず、このコンピューターの外にも送りません。</p>`;
  return { title: TITLE, main: mainColumn([html`<h1>${TITLE}</h1>`, about, draftForm("")]) };
}

export async function findingsPage({ library, fields }: Visit): Promise<Page> {
  const draft = (fields.get("text") ?? "").replace(/\r\n?|[\v\f\u2028\u2029]/g, "\n");
  const asOf = fields.get("asOf");
  const page = (content: Fill, status?: number): Page => ({
    title: TITLE,
    status,
    main: mainColumn([html`<h1>${TITLE}</h1>`, content, draftForm(draft, asOf)]),
  });
  try {
    const text = draft.includes("\t") && isPastedSheet(draft) ? htmlOfSheet(draft, "\t") : draft;
    const verified = await ask(verifyCitations, { text, asOf }, library);
    const entries = verified.citations.map((entry, index) => ({ ...entry, number: index + 1 }));
    return page([
      verdictHtml(verified, entries),
      draftHtml(draft, entries, verified.as_of),
      sourcesHtml(entries, verified.as_of),
      html`<h2 class="again">直して、もう一度確かめる</h2>`,
    ]);
  } catch (error) {
    const { explanation, status } = failureOf(library, error);
    return page(explanation, status);
  }
}

/** A text area drops one line end after its tag, so the draft keeps a first line that is blank. */
function draftForm(draft: string, asOf?: string): Html {
  return html`<form class="draft-form" method="post" action="/verify" enctype="multipart/form-data">
<textarea name="text" rows="14" required aria-label="下書き" spellcheck="false"${!draft && html` autofocus`}>
${draft}</textarea>
<div class="filters">${dayField("法令の時点（省略できます）", "asOf", asOf)}<button>確かめる</button></div>
</form>`;
}

function verdictHtml(verified: Verified, entries: Numbered[]): Fill {
  const { count, faults, unchecked, as_of, freshness } = verified;
  const [heading, color] = verdictLabelOf(verified);
  const index = entries
    .filter(({ status }) => status !== "found")
    .slice(0, MOST_IN_INDEX)
    .map(
      (entry) =>
        html`<li><a href="#finding${entry.number}">${entry.line} 行目 ${entry.citation}</a> ${STATUS_LABELS[entry.status][0]}</li>`,
    );
  return [
    html`<div class="verdict ${color}" role="status"><strong>${heading}</strong> 引用 ${count} 件（誤り ${faults}、未確認 ${unchecked}、確認済み ${count - faults - unchecked}）${index.length > 0 && html`<ul>${index}</ul>`}</div>`,
    notes("warning", freshness.warning),
    notes(
      "quiet",
      as_of && `法令は${eraDateOf(as_of)}の時点の条文で確かめました。通達などは現在の文面です。`,
      "確かめたのは、引用先の実在、題名、引用文です。その文書が下書きの主張を裏づけるかどうかは確かめていません。",
    ),
  ];
}

/** What the draft rests on, to read through or to hand over with it. */
function sourcesHtml(entries: Numbered[], day: string | undefined): Fill {
  const cited = entries.flatMap(({ status, citation, address }) =>
    status === "found" ? withAddress(citation, address) : [],
  );
  const list = [...new Set(cited)].join("、");
  // A day would apply to every document of the list, and the check applied it to statutes alone.
  if (!list || day || list.length > LONGEST_LIST) return "";
  return html`<div class="actions"><span>確認できた引用先を</span><a href="${pageHref("doc", list)}">まとめて読む</a><a href="${pageHref("doc", list, { format: "html" })}">ファイルに保存</a></div>`;
}

/** The draft line by line, each followed by what was found in it. */
function draftHtml(draft: string, entries: Numbered[], day: string | undefined): Html {
  const lines = draft.trimEnd().split("\n");
  const byLine = Map.groupBy(entries, ({ line }) => Math.min(line, lines.length));
  const items = lines.map((line, index) => {
    const own = byLine.get(index + 1) ?? [];
    return html`<li><p>${marked(line, marksIn(line, own))}</p>${own.map((entry) => findingHtml(entry, day))}</li>`;
  });
  return html`<ol class="draft">${items}</ol>`;
}

/** Entries come in the order of the text. Several findings on one citation share its words. */
function marksIn(line: string, entries: Numbered[]): Mark[] {
  const marks = new Map<number, Mark>();
  let [last, floor] = [0, 0];
  for (const { text, status, quote, number } of entries) {
    const color = STATUS_LABELS[status][1];
    const open = html`<mark class="${color}" aria-describedby="finding${number}">`;
    const mark = (words: string, from: number): number => {
      const [first = ""] = words.split("\n");
      const start = first ? line.indexOf(first, from) : -1;
      if (start >= 0 && (color !== "green" || !marks.has(start)))
        marks.set(start, { start, end: start + first.length, open, close: "</mark>" });
      return start;
    };
    const start = mark(text, floor);
    if (start >= 0) [last, floor] = [start, start + text.length];
    else mark(text, last);
    if (quote && status !== "found" && mark(quote, last) < 0) mark(quote, 0);
  }
  return [...marks.values()];
}

function findingHtml(entry: Numbered, day: string | undefined): Html {
  const {
    number,
    status,
    citation,
    address,
    title,
    note,
    nearest = [],
    candidates = [],
    given_title,
    quote,
    closest,
    found_in,
  } = entry;
  const [label, color] = STATUS_LABELS[status];
  const links = (citations: string[]): Fill =>
    citations.length > 0 && citations.map((each) => [documentLink({ citation: each }), " "]);
  const facts: [string, Fill][] = [
    ["注", note],
    ["近いもの", links(nearest)],
    ["候補", links(candidates)],
    ["書かれた題名", given_title],
    ["引用文", status !== "found" && quote],
    ["本文", closest],
    ["この文がある文書", found_in && documentLink(found_in)],
  ];
  const named =
    title === undefined
      ? html`<span class="citation">${citation} ${address}</span>`
      : documentLink(
          { citation: withAddress(citation, address), title },
          documentHref(citation, address, entry.revision && day),
        );
  const lines = facts.flatMap(([name, value]) => (value ? html`<dt>${name}</dt><dd>${value}</dd>` : []));
  return html`<div class="finding ${color}" id="finding${number}"><strong>${label}</strong> ${named}${lines.length > 0 && html`<dl>${lines}</dl>`}</div>`;
}
