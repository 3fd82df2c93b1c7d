import { changes } from "./changes.ts";
import { citedBy } from "./cited-by.ts";
import type { Tool } from "./definition/tool.ts";
import { getAnything } from "./get.ts";
import { history } from "./history.ts";
import { getBunshokaitou, getJimuUnei, getKaisei } from "./per-kind/get-documents.ts";
import { getQa } from "./per-kind/get-qa.ts";
import { getTaxAnswer } from "./per-kind/get-tax-answer.ts";
import { getTsutatsu } from "./per-kind/get-tsutatsu.ts";
import { inspectPdf } from "./per-kind/inspect-pdf.ts";
import { resolveAbbreviation } from "./per-kind/resolve-abbreviation.ts";
import {
  searchBunshokaitou,
  searchJimuUnei,
  searchKaisei,
  searchQa,
  searchTaxAnswer,
} from "./per-kind/search-documents.ts";
import { searchTsutatsu } from "./per-kind/search-tsutatsu.ts";
import { searchAll } from "./search-all.ts";
import { verifyCitations } from "./verify-citations.ts";

/** The tools that are served over MCP. */
export const TOOLS: Tool[] = [
  searchAll,
  getAnything,
  citedBy,
  verifyCitations,
  changes,
  history,
  searchTsutatsu,
  getTsutatsu,
  searchTaxAnswer,
  getTaxAnswer,
  searchQa,
  getQa,
  searchKaisei,
  getKaisei,
  searchJimuUnei,
  getJimuUnei,
  searchBunshokaitou,
  getBunshokaitou,
  inspectPdf,
  resolveAbbreviation,
];
