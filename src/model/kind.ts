import type { Book } from "../sources/nta/circulars/books.ts";
import type { Identity, KindName } from "./document.ts";

export const AGENCY_ORIGIN = "https://www.nta.go.jp";

export interface LegalStatus {
  binds_citizens: false;
  binds_courts: false;
  binds_tax_office: boolean;
  note: string;
}

/** Index pages that are read together. A document that none of them lists any more is withdrawn. */
export interface Source {
  id: string;
  kind: KindName;
  label: string;
  indexes: string[];
  /** Links of an index that are indexes themselves. */
  subindexes?: RegExp;
  /** Whether a link of an index leads to one of this source's pages. */
  lists(path: string): boolean;
  /** Set when every document of the source has this taxonomy. */
  taxonomy?: string;
  book?: Book;
}

export interface Kind {
  name: KindName;
  docType: string;
  label: string;
  /** Scales scores by how much legal weight the kind carries. */
  weight: number;
  legal: LegalStatus;
  layout: "clauses" | "article" | "case" | "ruling" | "letter";
  sources: Source[];
  /** The values that narrow a download. */
  taxonomies: string[];
  /** Absent for circulars, where a page holds many documents. */
  identify?(path: string): Identity;
  /** Whether a link in the document at `entry` leads to one of its chapters or appendices. */
  hasPart?(entry: string, path: string): boolean;
}

export function legalStatus(bindsTaxOffice: boolean, note: string): LegalStatus {
  return { binds_citizens: false, binds_courts: false, binds_tax_office: bindsTaxOffice, note };
}

export function internalOrder(label: string): LegalStatus {
  return legalStatus(
    true,
    `${label}は行政内部の命令で、納税者や裁判所を直接は拘束しません。税務署の職員は職務としてこれに従います（最高裁 昭和43.12.24）。`,
  );
}

export function referenceMaterial(label: string): LegalStatus {
  return legalStatus(
    false,
    `${label}は国税庁の参考解説資料で、法的拘束力はありません。根拠は通達と法令で確かめてください。`,
  );
}
