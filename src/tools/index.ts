import { browse } from "./browse.ts";
import { changes } from "./changes.ts";
import { citedBy } from "./cited-by.ts";
import type { Tool } from "./definition/tool.ts";
import { doctor } from "./doctor.ts";
import { download, stopDownload } from "./download.ts";
import { getAnything } from "./get.ts";
import { history } from "./history.ts";
import { list } from "./list.ts";
import { mcpConfig } from "./mcp-config.ts";
import { letterGetters } from "./per-kind/get-documents.ts";
import { getQa } from "./per-kind/get-qa.ts";
import { getTaxAnswer } from "./per-kind/get-tax-answer.ts";
import { getTsutatsu } from "./per-kind/get-tsutatsu.ts";
import { inspectPdf } from "./per-kind/inspect-pdf.ts";
import { resolveAbbreviation } from "./per-kind/resolve-abbreviation.ts";
import { letterSearches, searchQa, searchTaxAnswer } from "./per-kind/search-documents.ts";
import { searchTsutatsu } from "./per-kind/search-tsutatsu.ts";
import { searchAll } from "./search-all.ts";
import { exportSnapshot, importSnapshot } from "./snapshots.ts";
import { status } from "./status.ts";
import { verifyCitations } from "./verify-citations.ts";

/** The tools of houki-nta-mcp, whose answers are bound to its contract. */
export const PER_KIND_TOOLS: Tool[] = [
  searchTsutatsu,
  getTsutatsu,
  searchTaxAnswer,
  getTaxAnswer,
  searchQa,
  getQa,
  ...letterSearches,
  ...letterGetters,
  inspectPdf,
  resolveAbbreviation,
];

/** Every operation, in the order in which the help and MCP list them. */
export const TOOLS: Tool[] = [
  searchAll,
  getAnything,
  browse,
  citedBy,
  verifyCitations,
  changes,
  history,
  ...PER_KIND_TOOLS,
  download,
  stopDownload,
  list,
  status,
  exportSnapshot,
  importSnapshot,
  doctor,
  mcpConfig,
];
