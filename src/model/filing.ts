// Where `browse` lists a document. Each kind declares that in terms of these.

/** What is known of a document without its text. */
export interface Filed {
  docId: string;
  taxonomy: string;
  appendix: boolean;
  /** The headings above it in its book, or above its link in an index that `hasHeadings`. */
  place: string[];
}

/** A heading as printed, or one that is typed otherwise: by its `label`, or by one of its `names`. */
export type Division = string | { title: string; label: string; names?: string[] };

/** The headings above a document, outermost first. */
export type Filing = Division[];
