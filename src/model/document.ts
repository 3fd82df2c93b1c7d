import * as z from "zod/mini";
import { comingChange, edition } from "./edition.ts";

// The one definition of a document. Only a snapshot is checked against it; other code imports just the types, so
// that a search never loads zod.

const text = z.string();

/** An address on a site, less the origin, so that it follows whichever origin serves the site. */
export const sitePath = text.check(z.regex(/^\/[^\s\\]*$/));

/** `src` and `href` are paths where they stay on the document's site. */
const image = z.object({ alt: text, src: text });
const attachment = z.object({ title: text, href: text });

/** Cells of a table's grid that the page draws as one. Its text is that of the first; positions count from 0. */
const mergedCell = z.object({ row: z.int(), column: z.int(), rows: z.int(), columns: z.int() });

/** `underlined` holds the start and end of each stretch that a 新旧対照表 marks as changed. */
const underlined = z.object({ text, underlined: z.optional(z.array(z.tuple([z.int(), z.int()]))) });

/** A passage that a 新旧対照表 changes, with the PDF's page and the caption above it. */
const tableChange = z.object({ page: z.int(), under: z.optional(text), before: underlined, after: underlined });

const anyBlock = {
  images: z.optional(z.array(image)),
  /** The labels that it stands under, outermost first: ["第1", "2", "(3)", "注1"]. They are not wording. */
  address: z.optional(z.array(text)),
  /** The name of one of its kind's `sections`. It is not wording either. */
  section: z.optional(text),
};

const block = z.discriminatedUnion("type", [
  z.object({ type: z.literal("heading"), level: z.int().check(z.minimum(1), z.maximum(6)), text, ...anyBlock }),
  z.object({
    type: z.literal("paragraph"),
    indent: z.int().check(z.minimum(1), z.maximum(16)),
    ...underlined.shape,
    /** The column of a 新旧対照表 that it stands in. */
    side: z.optional(z.enum(["before", "after"])),
    ...anyBlock,
  }),
  z.object({
    type: z.literal("table"),
    rows: z.array(z.array(text)),
    merged: z.optional(z.array(mergedCell)),
    ...anyBlock,
  }),
]);

/** What the publisher wrote. History keeps one of these for each wording. */
export const content = z.object({
  title: text,
  blocks: z.array(block),
  /** The headings above the document in its book, outermost first. */
  place: z.optional(z.array(text)),
  pdfs: z.optional(z.array(attachment)),
  issuedAt: z.optional(text),
  issuer: z.optional(text),
  /** The line that says as of when the text is right, as printed. */
  asOf: z.optional(text),
  /** The tags by which a booklet says when it added or revised a question, as printed. */
  revisions: z.optional(z.array(text)),
  /** The id that the document has in this wording's edition, where editions renumber. */
  citedAs: z.optional(text),
  /** Of a PDF: the pages that are blank or only a picture, and what its 新旧対照表 changes. */
  pagesWithoutText: z.optional(z.array(z.int())),
  changes: z.optional(z.array(tableChange)),
  /** The paths of chapters and appendices that we could not fetch. */
  missingParts: z.optional(z.array(text)),
  /** The edition that the text is from, and the later ones that change it. They are not wording. */
  edition: z.optional(edition),
  coming: z.optional(z.array(comingChange)),
  /** The edition in which we first saw this wording, once a later one has kept it. */
  firstEdition: z.optional(edition),
  /** The ids of the articles around it, in order, where its text says 前条 or 次条. */
  neighbours: z.optional(z.object({ before: z.array(text), after: z.array(text) })),
  /** The publisher's words, from an index or a cover, which say that it was abolished. */
  abolished: z.optional(text),
  /** Why it is an old edition, as a sentence for the reader. */
  superseded: z.optional(text),
});

const identity = z.object({
  /** For a clause, its number within the book. */
  docId: text,
  /** The book of a clause; for other kinds, the tax folder. */
  taxonomy: text,
  /** A shorter id that is accepted where it names one document. */
  alias: z.optional(text),
});

export const document = z.extend(identity, {
  kind: text,
  /** The file that it was read from, on its kind's site. */
  path: sitePath,
  /** Where a person reads it, if not simply in that file: a page of a PDF, or the page that shows an API's data. */
  viewPath: z.optional(sitePath),
  /** A preface, supplementary provision or table of a book: searchable, but not a clause. Also a notice of amendment. */
  appendix: z.optional(z.boolean()),
  content,
});

/** The `name` of a registered kind. */
export type KindName = string;
export type Image = z.infer<typeof image>;
export type Attachment = z.infer<typeof attachment>;
export type MergedCell = z.infer<typeof mergedCell>;
export type Block = z.infer<typeof block>;
export type Content = z.infer<typeof content>;
export type Identity = z.infer<typeof identity>;
export type Document = z.infer<typeof document>;
export type Underlined = z.infer<typeof underlined>;
export type TableChange = z.infer<typeof tableChange>;
