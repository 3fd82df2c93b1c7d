import * as z from "zod/mini";
import { type Document, sitePath } from "./document.ts";
import { edition } from "./edition.ts";
import type { Collection } from "./kind.ts";
import type { SiteFile } from "./site.ts";

// An entry is one line of an index, and the files behind it. It can yield any number of documents.

/** `updated` is when the index says that the file last changed. While that stays, the file is not asked for again. */
const listedEdition = z.extend(edition, { path: sitePath, updated: z.optional(z.string()) });

/** What an index says of one entry. */
export const listed = z.object({
  path: sitePath,
  label: z.string(),
  date: z.optional(z.string()),
  /** The headings above the link. */
  place: z.optional(z.array(z.string())),
  /** For an attachment, the tax of the document that links to it. */
  tax: z.optional(z.string()),
  /** For a circular, the leading parts of the numbers that the page holds. */
  scopes: z.optional(z.array(z.string())),
  /** How many documents the index says that the page has. */
  count: z.optional(z.number()),
  /** Other indexes that hold some of its text. */
  parts: z.optional(z.array(sitePath)),
  /** The edition in force, then those to come. */
  editions: z.optional(z.array(listedEdition)),
  /** What the index says of its standing, as the fields of a document's content have it. */
  abolished: z.optional(z.string()),
  superseded: z.optional(z.string()),
});

export type ListedEdition = z.infer<typeof listedEdition>;
export type Listed = z.infer<typeof listed>;

export interface Listing {
  entries: Listed[];
  /** Further indexes of the same collection. */
  subindexes: string[];
  /** The paths of entries, listed elsewhere, some of whose text is on this index. */
  isPartOf?: string[];
}

/**
 * What a kind's reader is given. The files come from the site during a download and from the DB afterwards, so a
 * reader must depend on nothing else.
 */
export interface EntryFiles {
  collection: Collection;
  listed: Listed;
  /** The paths of all the collection's indexes and entries. */
  listedPaths: ReadonlySet<string>;
  /** The entry's own file. If its link is dead, the reading ends here. */
  file(): Promise<SiteFile>;
  /** Another file that belongs to the entry, or undefined if we have never been able to fetch it. */
  part(path: string): Promise<SiteFile | undefined>;
}

export interface Reading {
  documents: Document[];
  /** Text that stands outside every document's structure. A document holds it too, so that it can be found. */
  unplaced?: string[];
  /** Unlisted pages near the entry that it links to, and that the reader did not take for its parts. */
  unfollowed?: string[];
}
