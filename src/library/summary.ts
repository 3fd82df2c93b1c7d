import { citationOf } from "../citations/keys.ts";
import type { Block, Image } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import type { Heading } from "../store/documents.ts";

/** How lists name a document. A clause has `abbr` and `clauseNumber`, and every other document `docId`. */
export interface Summary {
  citation: string;
  docType: string;
  docId?: string;
  abbr?: string;
  clauseNumber?: string;
  title: string;
  sourceUrl: string;
  /** Absent while the document is in force. */
  standing?: "deleted" | "withdrawn";
}

type Summarised = Pick<Heading, "kind" | "docId" | "taxonomy" | "title" | "withdrawnAt"> & {
  deleted: number | boolean;
};

export function summaryOf(document: Summarised, sourceUrl: string): Summary {
  const { kind, docId, taxonomy, title } = document;
  return {
    citation: citationOf(document),
    docType: kindNamed(kind).docType,
    ...(kindNamed(kind).hasBooks ? { abbr: taxonomy, clauseNumber: docId } : { docId }),
    title,
    sourceUrl,
    standing: standingOf(document),
  };
}

export function standingOf({ withdrawnAt, deleted }: Summarised): Summary["standing"] {
  if (withdrawnAt) return "withdrawn";
  return deleted ? "deleted" : undefined;
}

/** A stored link as a full address. */
export function addressOf(href: string, origin: string): string {
  return href.startsWith("/") ? origin + href : href;
}

export function imagesOf({ images = [] }: Block, origin: string): Image[] {
  return images.map(({ alt, src }) => ({ alt, src: addressOf(src, origin) }));
}
