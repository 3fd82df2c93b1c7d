import { citationOf } from "../../citations/keys.ts";
import { datesOf } from "../../model/dates.ts";
import type { Block, Image, KindName } from "../../model/document.ts";
import { type LegalStatus, NO_LONGER_IN_FORCE } from "../../model/legal-status.ts";
import { fullAddress } from "../../model/links.ts";
import { voiceOf } from "../../model/sections.ts";
import { collectionOf, kindNamed } from "../../sources/index.ts";
import type { Heading } from "../../store/documents.ts";
import type { Place } from "../../store/places.ts";
import type { OpenedDocument } from "../opened.ts";

/** How lists name a document. A clause has `abbr` and `clauseNumber`, and every other document `docId`. */
export interface Summary {
  citation: string;
  docType: string;
  docId?: string;
  abbr?: string;
  clauseNumber?: string;
  title: string;
  sourceUrl: string;
  /** The day of a letter or a decision, or the day that an explanation is as of. Clauses have none. */
  date?: string;
  /** Absent while the document is in force. */
  standing?: "deleted" | "withdrawn" | "superseded";
}

export const STANDING_LABELS = { deleted: "削除済み", withdrawn: "掲載終了", superseded: "旧版" };

type Summarised = Pick<Heading, "kind" | "docId" | "taxonomy" | "title" | "withdrawnAt" | "issuedAt" | "basisDate"> & {
  deleted: number | boolean;
  superseded: number | boolean;
};

export function summaryOf(document: Summarised, sourceUrl: string): Summary {
  const { kind, docId, taxonomy, title } = document;
  return {
    citation: citationOf(document),
    docType: kindNamed(kind).docType,
    ...(kindNamed(kind).hasBooks ? { abbr: taxonomy, clauseNumber: docId } : { docId }),
    title,
    sourceUrl,
    date: document.issuedAt ?? document.basisDate ?? undefined,
    standing: standingOf(document),
  };
}

/** A snippet and its place. A claim says so in the snippet itself, which is often passed on alone. */
export function placedSnippet(kind: KindName, snippet: string, place: Place): Place & { snippet: string } {
  const isClaim = voiceOf(kindNamed(kind), place.section) === "claim";
  return { ...place, snippet: isClaim ? `〔${place.section}〕${snippet}` : snippet };
}

export function standingOf({ withdrawnAt, deleted, superseded }: Summarised): Summary["standing"] {
  if (withdrawnAt) return "withdrawn";
  if (deleted) return "deleted";
  return superseded ? "superseded" : undefined;
}

export function summaryOfOpened(opened: OpenedDocument): Summary {
  const { title, superseded } = opened.content;
  return summaryOf(
    { ...opened, ...datesOf(opened.content), title, deleted: isDeleted(opened), superseded: Boolean(superseded) },
    opened.url,
  );
}

export function legalStatusOf(opened: OpenedDocument): LegalStatus {
  return isDeleted(opened) ? NO_LONGER_IN_FORCE : kindNamed(opened.kind).legal;
}

function isDeleted({ kind, content, deleted }: OpenedDocument): boolean {
  return deleted ?? kindNamed(kind).isDeleted(content);
}

/** The book or the kind that a document belongs to, then the headings above it. */
export function placeOf({ kind, taxonomy, content }: OpenedDocument): string[] {
  const { hasBooks, label, bookName } = kindNamed(kind);
  return [hasBooks ? (bookName?.(taxonomy) ?? collectionOf(kind, taxonomy).label) : label, ...(content.place ?? [])];
}

export function imagesOf({ images = [] }: Block, origin: string): Image[] {
  return images.map(({ alt, src }) => ({ alt, src: fullAddress(src, origin) }));
}
