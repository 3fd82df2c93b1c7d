import type { KindName } from "../model/document.ts";
import type { Kind, Source } from "../model/kind.ts";
import { FOLDER_TAXES, headOfficeSpelling, TAXES, type Tax } from "../model/taxes.ts";
import { bunshokaitou } from "./nta/bunshokaitou.ts";
import { bookByAbbr } from "./nta/circulars/books.ts";
import { jimuUnei } from "./nta/jimu-unei.ts";
import { kaisei } from "./nta/kaisei.ts";
import { qa } from "./nta/qa.ts";
import { taxAnswer } from "./nta/tax-answer.ts";
import { tsutatsu } from "./nta/tsutatsu.ts";

/** A kind's position here is part of its documents' row ids: add new kinds at the end. */
export const KINDS: Record<KindName, Kind> = {
  tsutatsu,
  "tax-answer": taxAnswer,
  qa,
  bunshokaitou,
  "jimu-unei": jimuUnei,
  kaisei,
};

export const KIND_NAMES = Object.keys(KINDS) as KindName[];

export const SOURCES: Source[] = Object.values(KINDS).flatMap((kind) => kind.sources);

export function sourceById(id: string): Source | undefined {
  return SOURCES.find((source) => source.id === id);
}

/** The source whose indexes would list documents of this kind and taxonomy. */
export function sourceOf(kind: KindName, taxonomy: string): Source {
  const { sources } = KINDS[kind];
  return sources.find((source) => source.taxonomy === taxonomy) ?? (sources[0] as Source);
}

export function taxesOf(kind: KindName, taxonomy: string): Tax[] {
  const folder = headOfficeSpelling(taxonomy);
  // Only tax answers and rulings file 贈与税 apart from 相続税.
  if (folder === "sozoku" && !KINDS[kind].taxonomies.includes("zoyo")) return ["sozoku", "zoyo"];
  if (Object.hasOwn(TAXES, folder)) return [folder as Tax];
  return bookByAbbr(taxonomy)?.taxes ?? FOLDER_TAXES.get(folder) ?? ["sonota"];
}
