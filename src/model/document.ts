/** The `name` of a registered kind. */
export type KindName = string;

/** Addresses on the Agency's site are kept as paths, so they follow whichever origin served them. */
export interface Image {
  alt: string;
  src: string;
}

export interface Attachment {
  title: string;
  href: string;
}

/** Cells of a table's grid that the page draws as one. Its text is that of the first; positions count from 0. */
export interface MergedCell {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

export type Block = (
  | { type: "heading"; level: number; text: string }
  | { type: "paragraph"; indent: number; text: string }
  | { type: "table"; rows: string[][] }
) & {
  images?: Image[];
  /** The labels that it stands under, outermost first: ["第1", "2", "(3)", "注1"]. They are not wording. */
  address?: string[];
};

/** What the Agency wrote. History keeps one of these per wording. */
export interface Content {
  title: string;
  blocks: Block[];
  /** Headings above a clause in its book, outermost first. */
  place?: string[];
  pdfs?: Attachment[];
  issuedAt?: string;
  issuer?: string;
  /** The as-of line of a tax answer, or the closing note of a Q&A case, as printed. */
  asOf?: string;
  missingParts?: string[];
}

export interface Identity {
  /** For a clause, its number within the book. */
  docId: string;
  /** The book of a clause; for other kinds, the tax folder. */
  taxonomy: string;
  /** A shorter id that is accepted where it names one document. */
  alias?: string;
}

export interface Document extends Identity {
  kind: KindName;
  /** The file that it was read from, on its kind's site. */
  path: string;
  /** Where a person reads it, if not simply in that file: a page of a PDF, or the page that shows an API's data. */
  viewPath?: string;
  /** A preface, supplementary provision or table of a circular: searchable, but not a clause. */
  appendix?: boolean;
  content: Content;
}
