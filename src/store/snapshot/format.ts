import * as z from "zod/mini";
import { document } from "../../model/document.ts";
import { entryRecord, eventRecord, flag, instant, pageRecord } from "../records.ts";

// What a snapshot holds. A checksum shows only that a file is whole, so every record's shape is checked too.

const origin = z.string().check(
  z.regex(/^https?:\/\/[\w.:[\]-]+$/),
  z.refine((text) => URL.canParse(text)),
);

export const header = z.object({
  /** What the sites' terms ask of those who pass their text on. */
  credits: z.array(z.string()),
  /** By the site's name. */
  origins: z.record(z.string(), origin),
  readerVersion: z.int(),
});

const collection = z.object({
  id: z.string(),
  listedAt: z.nullable(instant),
  downloadedAt: z.nullable(instant),
  entries: z.array(z.extend(entryRecord, { checkedAt: z.optional(instant) })),
});

const documentWithHistory = z.extend(document, {
  position: z.int(),
  fetchedAt: instant,
  missing: flag,
  /** Oldest first. */
  events: z.array(eventRecord).check(z.minLength(1)),
});

/** `length` is that of its body, among the bytes that follow the part's JSON. */
const page = z.extend(pageRecord, { length: z.int().check(z.minimum(0)) });

export const part = z.object({
  collections: z.optional(z.array(collection)),
  documents: z.optional(z.array(documentWithHistory)),
  pages: z.optional(z.array(page)),
});

export type Header = z.infer<typeof header>;
export type CollectionRecord = z.infer<typeof collection>;
export type PageRecord = z.infer<typeof page>;
export type DocumentRecord = z.infer<typeof documentWithHistory>;

export interface Part {
  records: z.infer<typeof part>;
  bodies?: Uint8Array;
}

export interface Snapshot {
  header: Header;
  /** Collections, then documents, then pages. */
  parts: Iterable<Part>;
}
