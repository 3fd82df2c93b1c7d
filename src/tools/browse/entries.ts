import type { EditionFields } from "../../library/describe/editions.ts";
import { editionFieldsOf } from "../../library/describe/editions.ts";
import { type Summary, summaryOf } from "../../library/describe/summary.ts";
import { gapsOf, isComplete, stateOfShelf } from "../../library/shelves/gaps.ts";
import type { Section } from "../../library/shelves/outline.ts";
import { booksOf, countOf, downloadOf, type Shelf } from "../../library/shelves/shelves.ts";
import { documentById } from "../../store/documents.ts";
import { commandFor, type DbLocation } from "../../store/location.ts";
import { urlOf } from "../../store/origin.ts";
import type { ShelvedRow } from "../../store/shelves.ts";
import type { Store } from "../../store/store.ts";

/** Something to go into, by passing `browse` back. */
export interface PlaceEntry {
  type: "kind" | "book" | "section";
  browse: string;
  title: string;
  docType?: string;
  count: number;
  complete: boolean;
  /** The command that loads what it lacks. */
  download?: string;
  /** The citations of the first and the last document of a section of a book. */
  first?: string;
  last?: string;
}

/** Something to read, by passing `citation` to `get`. */
export interface DocumentEntry extends Summary, Pick<EditionFields, "outdated"> {
  type: "document";
  /** It is the one whose citation was given. */
  current?: true;
}

export type Entry = PlaceEntry | DocumentEntry;

export function shelfEntry(store: Store, shelf: Shelf, location: DbLocation): PlaceEntry {
  const { kind, name, title, book } = shelf;
  const books = book === undefined ? booksOf(store, kind) : [];
  const collections = books.length > 0 ? books.flatMap((each) => each.collections) : shelf.collections;
  const { canLoad, hasDeadLinks } = stateOfShelf(store, { ...shelf, collections });
  return {
    type: book === undefined ? "kind" : "book",
    browse: name,
    title,
    docType: kind.docType,
    count: countOf(store, shelf),
    complete: !canLoad && !hasDeadLinks,
    download: canLoad && books.length === 0 ? commandFor(location, downloadOf(shelf)) : undefined,
  };
}

export function sectionEntry(store: Store, section: Section): PlaceEntry {
  const { name, title, rows, shelf } = section;
  const cited = (row?: ShelvedRow): string | undefined => (row && shelf.book ? shelf.kind.cite(row) : undefined);
  return {
    type: "section",
    browse: name,
    title,
    count: rows.length,
    complete: isComplete(gapsOf(store, section)),
    first: cited(rows[0]),
    last: cited(rows.at(-1)),
  };
}

export function documentEntry(store: Store, { id }: ShelvedRow, currentId?: number): DocumentEntry {
  const row = documentById(store, id);
  const { revision, outdated } = editionFieldsOf(store, row);
  const summary = summaryOf(row, urlOf(store, row));
  return {
    type: "document",
    ...summary,
    date: summary.date ?? revision?.enforced_on,
    outdated,
    current: id === currentId || undefined,
  };
}
