import type { Hunk } from "../../japanese/diff.ts";
import type { EditionFields } from "../../library/describe/editions.ts";
import { CHANGE_LABELS } from "../../render/labels.ts";
import type { changes } from "../../tools/changes.ts";
import type { ResultOf } from "../../tools/definition/tool.ts";
import type { history } from "../../tools/history.ts";
import { moreOf } from "./results.ts";
import type { Sheet } from "./sheet.ts";

const LONGEST_ADDITION = 200;

export function showChanges(sheet: Sheet, response: ResultOf<typeof changes>): void {
  const { changes: all, since, total, note, freshness, coverage } = response;
  for (const { at, change, citation, title, date, diff, revision, ...numbers } of all) {
    sheet
      .blank()
      .line(
        `${at} ${sheet.paint("yellow", CHANGE_LABELS[change] ?? change)} ${sheet.named(citation, title)}${revisionOf(revision) || (date ? `（文書の日付 ${date}）` : "")}`,
      );
    showRenumbering(sheet, numbers);
    if (change === "added")
      sheet.line(Bun.sliceAnsi((diff[0]?.after ?? "").replaceAll("\n", " "), 0, LONGEST_ADDITION, "…"), 2);
    else showDiff(sheet, diff);
  }
  sheet
    .blank()
    .line(
      total === 0
        ? `${since} 以降に見つかった変更はありません。`
        : `全 ${total} 件のうち ${all.length} 件を表示${moreOf(response)}`,
    );
  sheet.aside(note).note(freshness.warning).note(coverage.note);
}

export function showHistory(
  sheet: Sheet,
  { citation, title, versions, note, outdated }: ResultOf<typeof history>,
): void {
  sheet.line(sheet.named(citation, title)).note(outdated);
  for (const { at, change, diff, revision, ...numbers } of versions) {
    sheet.blank().line(`${at} ${sheet.paint("yellow", CHANGE_LABELS[change] ?? change)}${revisionOf(revision)}`);
    showRenumbering(sheet, numbers);
    if (change !== "added") showDiff(sheet, diff);
  }
  sheet.blank().line(sheet.paint("dim", note));
}

function revisionOf(revision: EditionFields["revision"]): string {
  return revision ? `（${revision.enforced_on} 施行の版）` : "";
}

function showRenumbering(sheet: Sheet, numbers: { cited_as?: string; renumbered_from?: string }): void {
  if (numbers.renumbered_from) sheet.line(`${numbers.renumbered_from} → ${numbers.cited_as}`, 2);
}

/** In colour where there is any, and otherwise in the marks of `git diff --word-diff`. */
function showDiff(sheet: Sheet, hunks: Hunk[]): void {
  for (const { parts } of hunks) {
    const marked = parts.map(({ op, text }) => {
      if (op === "same") return text;
      if (sheet.terminal.hasColor) return sheet.paint(op, text);
      return op === "added" ? `{+${text}+}` : `[-${text}-]`;
    });
    sheet.line(marked.join(""), 2);
  }
}
