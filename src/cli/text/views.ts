import { withoutControls } from "../../japanese/fold.ts";
import { STDOUT, safeJson } from "../../support/stdio.ts";
import { firstWordOf } from "../command.ts";
import { terminalOf } from "../terminal.ts";
import { showChanges, showHistory } from "./changes.ts";
import { showAnything, showCase, showClause, showLetter, showTaxAnswer } from "./documents.ts";
import {
  showChecks,
  showDownload,
  showExport,
  showImport,
  showList,
  showName,
  showPdfs,
  showStatus,
  showVerdicts,
} from "./reports.ts";
import { showResults } from "./results.ts";
import { Sheet } from "./sheet.ts";

/** By a command's name, or else its first word. */
const VIEWS: Record<string, (sheet: Sheet, response: never) => void> = {
  search: showResults,
  "cited-by": showResults,
  get: showAnything,
  "get tsutatsu": showClause,
  "get tax-answer": showTaxAnswer,
  "get qa": showCase,
  "get kaisei": showLetter,
  "get jimu-unei": showLetter,
  "get bunshokaitou": showLetter,
  verify: showVerdicts,
  changes: showChanges,
  history: showHistory,
  pdf: showPdfs,
  resolve: showName,
  download: showDownload,
  list: showList,
  status: showStatus,
  export: showExport,
  import: showImport,
  doctor: showChecks,
};

/** A response as text for reading. */
export function viewOf(command: string, response: unknown): string {
  const view = VIEWS[command] ?? VIEWS[firstWordOf(command)];
  if (!view) return `${safeJson(response, 2)}\n`;
  const sheet = new Sheet(terminalOf(STDOUT));
  // Cleaned once here, so that the only escapes in the output are the view's own.
  view(
    sheet,
    JSON.parse(JSON.stringify(response), (_key, value) =>
      typeof value === "string" ? withoutControls(value) : value,
    ) as never,
  );
  return sheet.toString();
}
