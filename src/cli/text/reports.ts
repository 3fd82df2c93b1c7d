import { dayInJapan } from "../../japanese/dates.ts";
import { withCommas } from "../../japanese/numerals.ts";
import type { DownloadStanding } from "../../library/background/standing.ts";
import { STANDING_LABELS, type Summary } from "../../library/describe/summary.ts";
import { PDF_KINDS } from "../../render/attachments.ts";
import { padded, wrapped } from "../../render/terminal/wrap.ts";
import { kindNamed } from "../../sources/index.ts";
import { MB } from "../../support/limits.ts";
import { safeJson } from "../../support/stdio.ts";
import type { ResultOf } from "../../tools/definition/tool.ts";
import type { doctor } from "../../tools/doctor.ts";
import type { download } from "../../tools/download.ts";
import type { list } from "../../tools/list.ts";
import type { inspectPdf } from "../../tools/per-kind/inspect-pdf.ts";
import type { resolveAbbreviation } from "../../tools/per-kind/resolve-abbreviation.ts";
import type { exportSnapshot, importSnapshot } from "../../tools/snapshots.ts";
import type { status } from "../../tools/status.ts";
import type { Dated } from "./dated.ts";
import type { Sheet } from "./sheet.ts";

const NARROWEST_LISTING = 30;

export function showDownload(
  sheet: Sheet,
  { kinds, images, failures, unplaced, unfollowed, skipped = [], hint, db_path }: ResultOf<typeof download>,
): void {
  const rows = Object.entries(kinds).map(([kind, counts]) => [
    kindNamed(kind).label,
    ...Object.values(counts).map(withCommas),
  ]);
  sheet.table([
    ["種別", "追加", "改正", "基準日のみ", "番号変更", "変更なし", "再掲載", "掲載終了", "リンク切れ", "失敗"],
    ...rows,
  ]);
  if (images) {
    const [added, replaced, unchanged, missing, failed] = Object.values(images).map(withCommas);
    sheet
      .blank()
      .line(`画像: 追加 ${added}、差し替え ${replaced}、変更なし ${unchanged}、リンク切れ ${missing}、失敗 ${failed}`);
  }
  for (const { url, error } of failures) sheet.blank().line(sheet.paint("red", error)).raw(`  ${url}`);
  for (const { url, text } of unplaced)
    sheet
      .blank()
      .note(`条項や問に振り分けられなかった箇所: ${text.join(" ")}`)
      .raw(`  ${url}`);
  for (const { url, links } of unfollowed)
    sheet
      .blank()
      .note("索引に無く、取り込まなかったリンク先があります")
      .raw(`  ${url} → ${links.join(" ")}`);
  for (const { note } of skipped) sheet.blank().note(note);
  sheet.blank().note(hint).raw(`保存先: ${db_path}`);
}

export function showStatus(
  sheet: Sheet,
  { db_path, setting, download, kinds, sites, hint }: ResultOf<typeof status>,
): void {
  sheet.raw(`DB: ${db_path}（${setting === "default" ? "既定の場所" : `${setting} で指定`}）`).blank();
  const rows = Object.entries(kinds).map(([kind, { count, coverage, freshness }]) => [
    kindNamed(kind).label,
    withCommas(count),
    loadingLabel(coverage.complete, count),
    String(coverage.missing_pages),
    freshness.oldest_fetched_at ? dayInJapan(freshness.oldest_fetched_at) : "-",
  ]);
  sheet.table([["種別", "件数", "投入", "リンク切れ", "最も古い取得"], ...rows]);
  for (const [kind, { books = {} }] of Object.entries(kinds)) {
    const counts = Object.entries(books).map(([book, count]) => `${book} ${withCommas(count)}`);
    if (counts.length > 0) sheet.section(`${kindNamed(kind).label}の内訳`).list(counts, 2);
  }
  for (const { freshness } of Object.values(kinds)) sheet.note(freshness.warning);
  if (download) showBackground(sheet.blank(), download);
  if (hint) sheet.blank().note(hint);
  for (const { credit } of sites) sheet.blank().line(credit);
}

export function showBackground(
  sheet: Sheet,
  { message, current = [], failures = [] }: Pick<DownloadStanding, "message" | "current" | "failures">,
): void {
  sheet.line(message);
  if (current.length > 0) sheet.line(`取得中: ${current.join("、")}`);
  for (const { url, error } of failures) {
    sheet.line(sheet.paint("red", error), 2);
    if (url) sheet.raw(`    ${url}`);
  }
}

function loadingLabel(isComplete: boolean, count: number): string {
  if (isComplete) return "完了";
  return count > 0 ? "一部" : "未投入";
}

export function showList(sheet: Sheet, { documents, appendices = [], count, coverage }: ResultOf<typeof list>): void {
  const others = appendices.some(({ clauseNumber }) => clauseNumber) ? "前文・附則・付表など" : "一部改正の通知など";
  showDocuments(sheet, documents);
  if (appendices.length > 0) showDocuments(sheet.section(others), appendices);
  sheet
    .blank()
    .line(
      `${withCommas(count)} 件${appendices.length > 0 ? `（ほかに${others} ${withCommas(appendices.length)} 件）` : ""}`,
    )
    .note(coverage.note);
}

/** A line for each, with its date first, where the eye can run down them. */
function showDocuments(sheet: Sheet, documents: Dated<Summary>[]): void {
  const column = documents.reduce((most, { dating = "" }) => Math.max(most, Bun.stringWidth(dating)), 0);
  for (const { citation, title, standing, dating = "" } of documents) {
    const date = column > 0 ? `${padded(sheet.paint("dim", dating), column)}  ` : "";
    const mark = standing ? sheet.paint("yellow", `[${STANDING_LABELS[standing]}] `) : "";
    const line = `${sheet.paint("cyan", citation)} ${mark}${title}`;
    if (sheet.width - column < NARROWEST_LISTING) sheet.line(line).aside(dating, 2);
    else
      for (const [index, piece] of wrapped(line, sheet.width - Bun.stringWidth(date)).entries())
        sheet.raw(((index === 0 ? date : " ".repeat(Bun.stringWidth(date))) + piece).trimEnd());
  }
}

/** The settings of one client are JSON to paste, and stay so. */
export function showClients(
  sheet: Sheet,
  response: Record<string, { file?: string; config?: object; command?: string }>,
): void {
  if (!Object.values(response).every(({ file }) => file)) {
    sheet.raw(safeJson(response, 2));
    return;
  }
  for (const [client, { file, config, command }] of Object.entries(response)) {
    sheet.section(client).line(`${file} に、次の設定を加えます。`).raw(safeJson(config, 2));
    if (command) sheet.line("または、次のコマンドを実行します。").raw(command);
  }
}

export function showChecks(sheet: Sheet, { checks, ok }: ResultOf<typeof doctor>): void {
  for (const check of checks)
    sheet.line(
      `${check.ok ? sheet.paint("green", "[正常]") : sheet.paint("red", "[異常]")} ${check.name}: ${check.detail}`,
    );
  sheet.blank().line(ok ? "問題はありません。" : "問題が見つかりました。");
}

export function showPdfs(
  sheet: Sheet,
  { citation, title, attachedPdfs, saved, read, note, notice }: ResultOf<typeof inspectPdf>,
): void {
  sheet.line(sheet.named(citation, title)).note(notice).blank();
  if (attachedPdfs.length === 0 && !note) sheet.line("添付 PDF はありません。");
  for (const [index, pdf] of attachedPdfs.entries()) {
    sheet
      .line(`[${PDF_KINDS[pdf.kind].label}] ${pdf.title}`)
      .raw(`  ${sheet.paint("dim", saved?.[index]?.path ?? pdf.url)}`)
      .note(saved?.[index]?.error, 2)
      .note(saved?.[index]?.previous && `以前に保存したファイル: ${saved[index].previous}`, 2);
    const { pages = [], content_notes = [], error } = read?.[index] ?? {};
    for (const each of [error, ...content_notes]) sheet.note(each, 2);
    for (const { page, text, before, after } of pages) {
      sheet.section(`${page}ページ`).line(text, 2);
      if (before) sheet.section("改正前").line(before, 2);
      if (after) sheet.section("改正後").line(after, 2);
    }
  }
  sheet.note(note);
  if (attachedPdfs.length > 0 && !saved && !read)
    sheet.blank().aside("--read を付けると中身を読め、--save で保存できます。");
}

export function showName(sheet: Sheet, response: ResultOf<typeof resolveAbbreviation>): void {
  sheet
    .line(response.resolved ? `${response.resolved.abbr}: ${response.resolved.formal}` : response.note)
    .note("hint" in response ? response.hint : undefined);
}

export function showExport(
  sheet: Sheet,
  { file, documents, bytes, sha256, credits }: ResultOf<typeof exportSnapshot>,
): void {
  sheet
    .line(`${withCommas(documents)} 件の文書を ${file} に書き出しました（${(bytes / MB).toFixed(1)} MB）。`)
    .raw(`SHA-256: ${sha256}`);
  for (const credit of credits) sheet.blank().line(credit);
}

export function showImport(
  sheet: Sheet,
  { added, updated, unchanged, db_path }: ResultOf<typeof importSnapshot>,
): void {
  sheet.line(
    `${db_path} に取り込みました（追加 ${withCommas(added)} 件、更新 ${withCommas(updated)} 件、変更なし ${withCommas(unchanged)} 件）。`,
  );
}
