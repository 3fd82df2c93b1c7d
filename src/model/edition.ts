import * as z from "zod/mini";

// A statute is published as a series of editions, each in force from a day.

const day = z.iso.date();

export const edition = z.object({
  /** The publisher's id for it. */
  id: z.string(),
  enforcedOn: day,
  /** The number of the law that amends. */
  amendedBy: z.optional(z.string()),
  /** Set where the day is only the latest possible one, to the publisher's words for how it will be fixed. */
  condition: z.optional(z.string()),
  /** From this day the whole statute is no longer in force. */
  repealedOn: z.optional(day),
});

/** What an edition that is not in force yet does to a document. `unknown`: we could not compare the two. */
export const comingChange = z.extend(edition, {
  change: z.enum(["amended", "removed", "unknown"]),
  /** On a table of contents, the ids of the documents that the edition adds. */
  adds: z.optional(z.array(z.string())),
});

export type Edition = z.infer<typeof edition>;
export type ComingChange = z.infer<typeof comingChange>;
