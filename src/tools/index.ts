import { changes } from "./changes.ts";
import { citedBy } from "./cited-by.ts";
import { getAnything } from "./get.ts";
import { getBunshokaitou, getJimuUnei, getKaisei } from "./get-documents.ts";
import { getQa } from "./get-qa.ts";
import { getTaxAnswer } from "./get-tax-answer.ts";
import { getTsutatsu } from "./get-tsutatsu.ts";
import { history } from "./history.ts";
import { inspectPdf } from "./inspect-pdf.ts";
import { resolveAbbreviation } from "./resolve-abbreviation.ts";
import { searchAll } from "./search-all.ts";
import { searchBunshokaitou, searchJimuUnei, searchKaisei, searchQa, searchTaxAnswer } from "./search-documents.ts";
import { searchTsutatsu } from "./search-tsutatsu.ts";
import type { Tool } from "./tool.ts";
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
