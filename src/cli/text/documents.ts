import { dayInJapan } from "../../japanese/dates.ts";
import type { ResultOf } from "../../tools/definition/tool.ts";
import type { getAnything } from "../../tools/get.ts";
import type { getKaisei } from "../../tools/per-kind/get-documents.ts";
import type { getQa } from "../../tools/per-kind/get-qa.ts";
import type { getTaxAnswer } from "../../tools/per-kind/get-tax-answer.ts";
import type { getTsutatsu } from "../../tools/per-kind/get-tsutatsu.ts";
import type { Fact, Sheet } from "./sheet.ts";

interface Common {
  citation: string;
  notice: string | null;
  content_notes?: string[];
  legal_status: { note: string };
}

interface Page {
  title: string;
  subtitle?: string | null;
  lines: { text: string; indent?: number; isHeading?: boolean }[];
  sourceUrl: string;
  fetchedAt: string;
  attachedPdfs?: { title: string; url: string }[];
  facts?: Fact[];
}

const linesOf = (text: string): Page["lines"] =>
  text.split("\n").map((line) => ({ text: line, isHeading: /^【[^】]*】$/.test(line) }));

export function showAnything(sheet: Sheet, response: ResultOf<typeof getAnything>): void {
  const { place, basis, text, previous, next, cites, reference, note } = response;
  const name = (mention: { citation: string; title?: string } | null): string | undefined =>
    mention ? `${mention.citation} ${mention.title}` : undefined;
  const facts: Fact[] = [
    ["前", name(previous)],
    ["次", name(next)],
    ["引用先", cites.map(({ citation }) => citation).join("、")],
    ["引用表記", reference],
    ["注", note],
  ];
  showPage(sheet, response, {
    ...response,
    subtitle: [place.join(" > "), basis?.split("\n")[0]].filter(Boolean).join(" / "),
    lines: linesOf(text),
    facts,
  });
}

export function showClause(sheet: Sheet, response: ResultOf<typeof getTsutatsu>): void {
  const { title, paragraphs } = response.clause;
  showPage(sheet, response, { ...response, title, subtitle: response.tsutatsu, lines: paragraphs });
}

export function showTaxAnswer(sheet: Sheet, response: ResultOf<typeof getTaxAnswer>): void {
  const { sections, effectiveDate, taxCategory } = response.taxAnswer;
  const lines = sections.flatMap(({ heading, paragraphs }) => [
    { text: heading, isHeading: true },
    ...paragraphs.map((text) => ({ text })),
  ]);
  showPage(sheet, response, {
    ...response.taxAnswer,
    subtitle: [taxCategory, effectiveDate].filter(Boolean).join(" / "),
    lines,
  });
}

export function showCase(sheet: Sheet, response: ResultOf<typeof getQa>): void {
  const { question, answer, relatedLaws, notice } = response.qa;
  const parts = { 照会要旨: question, 回答要旨: answer, 関係法令通達: relatedLaws, 注記: notice ? [notice] : [] };
  const text = Object.entries(parts).flatMap(([heading, lines]) =>
    lines.length > 0 ? [`【${heading}】`, ...lines] : [],
  );
  showPage(sheet, response, { ...response.qa, lines: linesOf(text.join("\n")) });
}

export function showLetter(sheet: Sheet, response: ResultOf<typeof getKaisei>): void {
  showPage(sheet, response, {
    ...response.document,
    subtitle: response.document.issuedAt,
    lines: linesOf(response.document.fullText),
  });
}

function showPage(
  sheet: Sheet,
  common: Common,
  { title, subtitle, lines, sourceUrl, fetchedAt, attachedPdfs = [], facts = [] }: Page,
): void {
  sheet.line(sheet.named(common.citation, title));
  if (subtitle) sheet.line(sheet.paint("dim", subtitle));
  sheet.note(common.notice).blank();
  let rows: string[][] = [];
  for (const { text, indent = 1, isHeading } of [...lines, { text: "" }]) {
    if (text.includes(" | ")) {
      rows.push(text.split(" | "));
      continue;
    }
    if (rows.length > 0) sheet.blank().table(rows, 2).blank();
    rows = [];
    if (isHeading) sheet.section(text);
    else if (text) sheet.line(text, 2 * (indent - 1));
  }
  if (attachedPdfs.length > 0) sheet.section("添付 PDF");
  for (const pdf of attachedPdfs) sheet.line(pdf.title, 2).raw(`    ${sheet.paint("dim", pdf.url)}`);
  sheet.blank();
  for (const note of common.content_notes ?? []) sheet.note(note);
  sheet.facts(facts, 0);
  sheet
    .raw(sheet.paint("dim", sourceUrl))
    .line(sheet.paint("dim", `${dayInJapan(fetchedAt)} 取得。${common.legal_status.note}`));
}
