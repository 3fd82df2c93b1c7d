import * as z from "zod/mini";
import type { KindName } from "../../model/document.ts";
import { KIND_NAMES } from "../../sources/index.ts";
import { CHANGES } from "../history.ts";

// What a snapshot holds. A checksum shows only that a file is whole, so every record's shape is checked too.

const text = z.string();
const texts = z.array(text);
const path = text.check(z.regex(/^\/[^\s\\]*$/));
const instant = z.iso.datetime({ precision: 3 });
const images = z.optional(z.array(z.object({ alt: text, src: text })));
const merged = z.optional(z.array(z.object({ row: z.int(), column: z.int(), rows: z.int(), columns: z.int() })));

const content = z.object({
  title: text,
  blocks: z.array(
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("paragraph"), indent: z.literal([1, 2, 3]), text, images }),
      z.object({ type: z.literal("heading"), level: z.literal([1, 2, 3, 4, 5, 6]), text, images }),
      z.object({ type: z.literal("table"), rows: z.array(texts), merged, images }),
    ]),
  ),
  place: z.optional(texts),
  pdfs: z.optional(z.array(z.object({ title: text, href: text }))),
  issuedAt: z.optional(text),
  issuer: z.optional(text),
  asOf: z.optional(text),
  missingParts: z.optional(texts),
});

export const header = z.object({
  origin: text.check(
    z.regex(/^https?:\/\/[\w.:[\]-]+$/),
    z.refine((origin) => URL.canParse(origin)),
  ),
  readerVersion: z.int(),
});

const source = z.object({
  id: text,
  listedAt: z.nullable(instant),
  downloadedAt: z.nullable(instant),
  entries: z.array(
    z.object({
      source: text,
      path,
      position: z.int(),
      isListed: z.boolean(),
      state: z.enum(["pending", "read", "missing", "failed"]),
      isNew: z.boolean(),
      listed: z.object({
        path,
        label: text,
        date: z.optional(text),
        place: z.optional(texts),
        scopes: z.optional(texts),
      }),
      reading: z.optional(
        z.object({
          parts: z.array(path),
          found: z.array(z.tuple([text, text, z.int()])),
          keys: texts,
          fingerprint: text,
          unplaced: z.optional(texts),
        }),
      ),
      checkedAt: z.optional(instant),
    }),
  ),
});

const document = z.object({
  kind: z.enum(KIND_NAMES as [KindName]),
  docId: text,
  taxonomy: text,
  alias: z.optional(text),
  path,
  appendix: z.optional(z.boolean()),
  content,
  position: z.int(),
  fetchedAt: instant,
  missing: z.literal([0, 1]),
  /** Oldest first. An event without content has the current wording. */
  events: z
    .array(z.object({ at: instant, change: z.enum(["first", ...CHANGES]), content: z.optional(content) }))
    .check(z.minLength(1)),
});

const page = z.object({
  path,
  location: z.nullable(path),
  etag: z.nullable(text),
  lastModified: z.nullable(text),
  hash: z.nullable(text),
  fetchedAt: z.nullable(instant),
  checkedAt: instant,
  missing: z.literal([0, 1]),
  /** The length of its body among the bytes that follow the part's JSON. */
  length: z.int().check(z.minimum(0)),
});

export const part = z.object({
  sources: z.optional(z.array(source)),
  documents: z.optional(z.array(document)),
  pages: z.optional(z.array(page)),
});

export type Header = z.infer<typeof header>;
export type CollectionRecord = z.infer<typeof source>;
export type PageRecord = z.infer<typeof page>;
export type DocumentRecord = z.infer<typeof document>;

export interface Part {
  records: z.infer<typeof part>;
  bodies?: Uint8Array;
}

export interface Snapshot {
  header: Header;
  /** Sources, then documents, then pages. */
  parts: Iterable<Part>;
}
