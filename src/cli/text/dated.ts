import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import { datingOfListed } from "../../library/describe/dating.ts";
import type { EditionFields } from "../../library/describe/editions.ts";
import type { Summary } from "../../library/describe/summary.ts";
import type { Library } from "../../library/library.ts";

/** A document in a list. `dating` says how old it is, which for a clause only its text can tell. */
export type Dated<Item> = Item & { dating?: string };

/** Gives a `dating` to each document in the lists of a response. */
export async function addDatings(response: object, library: Library): Promise<void> {
  const listed: Dated<Summary & EditionFields>[] = Object.values(response)
    .filter(Array.isArray)
    .flat()
    .filter((item) => item?.docType && item.citation);
  if (listed.length === 0) return;
  await library.readIfUsable(NO_DOCUMENTS, (store) => {
    for (const item of listed)
      item.dating = item.revision ? `${item.revision.enforced_on} 施行の版` : datingOfListed(store, item);
  });
}
