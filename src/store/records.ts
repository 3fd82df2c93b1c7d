import * as z from "zod/mini";
import { content, sitePath } from "../model/document.ts";
import { listed } from "../model/entry.ts";

// The rows that a snapshot carries as they are. The DB's code imports only the types, so it never loads zod.

export const instant = z.iso.datetime({ precision: 3 });
export const flag = z.literal([0, 1]);
const texts = z.array(z.string());

export const pageRecord = z.object({
  site: z.string(),
  path: sitePath,
  /** Where a redirect led. */
  location: z.nullable(sitePath),
  etag: z.nullable(z.string()),
  lastModified: z.nullable(z.string()),
  contentType: z.nullable(z.string()),
  /** Of the body; null when the page has never answered. */
  hash: z.nullable(z.string()),
  fetchedAt: z.nullable(instant),
  checkedAt: instant,
  missing: flag,
});

/** What the last successful read of an entry found, so that unchanged pages need no parsing. */
const entryReading = z.object({
  /** The hash of each file that the reader asked for, in order; null where we had none. */
  files: z.record(sitePath, z.nullable(z.string())),
  /** Each document as its key, its hash, and how many wordings that key has had so far. A mere reprint counts 0. */
  found: z.array(z.tuple([z.string(), z.string(), z.int()])),
  /** The keys under which those documents are stored. */
  keys: texts,
  fingerprint: z.string(),
  unplaced: z.optional(texts),
  unfollowed: z.optional(z.array(sitePath)),
});

export const entryRecord = z.object({
  collection: z.string(),
  path: sitePath,
  position: z.int(),
  isListed: z.boolean(),
  state: z.enum(["pending", "read", "missing", "failed"]),
  /** The site added it to an index that we had read before. */
  isNew: z.boolean(),
  listed,
  reading: z.optional(entryReading),
});

export const eventRecord = z.object({
  at: instant,
  /** `first` is our first sight of a document that was already there. `redated` changed only its as-of line, and `renumbered` its number. */
  change: z.enum(["first", "added", "amended", "redated", "renumbered", "withdrawn", "restored"]),
  /** The wording from this moment on; absent while that is still the current one. */
  content: z.optional(content),
});

export type PageRow = z.infer<typeof pageRecord>;
export type EntryReading = z.infer<typeof entryReading>;
export type Entry = z.infer<typeof entryRecord>;
export type StoredEvent = z.infer<typeof eventRecord>;
