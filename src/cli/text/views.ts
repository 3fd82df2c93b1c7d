import { withoutControls } from "../../japanese/fold.ts";
import type { Library } from "../../library/library.ts";
import { SHOWN, type Shown } from "../../render/shown.ts";
import { STDOUT, safeJson } from "../../support/stdio.ts";
import type { DocumentFields } from "../../tools/get/answer.ts";
import type { Several } from "../../tools/get/several.ts";
import { firstWordOf } from "../command.ts";
import { terminalOf } from "../output/terminal.ts";
import { showChanges, showHistory } from "./changes.ts";
import { showContents } from "./contents.ts";
import { addDatings } from "./dated.ts";
import { showDocument } from "./documents.ts";
import {
  showBackground,
  showChecks,
  showClients,
  showDownload,
  showExport,
  showImport,
  showList,
  showName,
  showPdfs,
  showStatus,
} from "./reports.ts";
import { showCiting, showResults } from "./results.ts";
import { showSeveral } from "./several.ts";
import { Sheet } from "./sheet.ts";
import { showVerdicts } from "./verdicts.ts";

/** By a command's first word. A document has one view, whichever command opened it. */
const VIEWS: Record<string, (sheet: Sheet, response: never) => void> = {
  search: showResults,
  "cited-by": showCiting,
  browse: showContents,
  verify: showVerdicts,
  changes: showChanges,
  history: showHistory,
  pdf: showPdfs,
  resolve: showName,
  download: showDownload,
  "stop-download": showBackground,
  list: showList,
  status: showStatus,
  export: showExport,
  import: showImport,
  doctor: showChecks,
  "mcp-config": showClients,
};

/** A response as text for reading. */
export async function viewOf(command: string, response: unknown, library: Library): Promise<string> {
  await addDatings(response as object, library);
  const shown = (response as { [SHOWN]?: Shown })[SHOWN];
  const view = VIEWS[firstWordOf(command)];
  const sheet = new Sheet(terminalOf(STDOUT));
  if (shown) showDocument(sheet, cleaned(shown), cleaned(response));
  else if (firstWordOf(command) === "get") showAll(sheet, response as Several);
  else if (view) view(sheet, cleaned<never>(response));
  else return `${safeJson(response, 2)}\n`;
  return sheet.toString();
}

function showAll(sheet: Sheet, several: Several): void {
  const clean = cleaned<Several>(several);
  showSeveral(sheet, clean, (index) =>
    showDocument(sheet, cleaned(several.documents[index]?.[SHOWN]), clean.documents[index] as DocumentFields),
  );
}

/** Cleaned once here, so that the only escapes in the output are the view's own. */
function cleaned<Value>(value: unknown): Value {
  return JSON.parse(JSON.stringify(value), (_key, each) => (typeof each === "string" ? withoutControls(each) : each));
}
