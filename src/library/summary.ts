import { citationOf } from "../citations/keys.ts";
import type { Block, Image } from "../model/document.ts";
import { KINDS } from "../sources/index.ts";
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

type Summarised = Pick<Heading, "kind" | "docId" | "taxonomy" | "title" | "path" | "orphanedAt"> & {
  repealed: number | boolean;
};

export function summaryOf(document: Summarised, origin: string): Summary {
  const { kind, docId, taxonomy, title, path } = document;
  return {
    citation: citationOf(document),
    docType: KINDS[kind].docType,
    ...(kind === "tsutatsu" ? { abbr: taxonomy, clauseNumber: docId } : { docId }),
    title,
    sourceUrl: origin + path,
    standing: standingOf(document),
  };
}

export function standingOf({ orphanedAt, repealed }: Summarised): Summary["standing"] {
  if (orphanedAt) return "withdrawn";
  return repealed ? "deleted" : undefined;
}

/** A stored link as a full address. */
export function addressOf(href: string, origin: string): string {
  return href.startsWith("/") ? origin + href : href;
}

export function imagesOf({ images = [] }: Block, origin: string): Image[] {
  return images.map(({ alt, src }) => ({ alt, src: addressOf(src, origin) }));
}
