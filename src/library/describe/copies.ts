import { citationOf } from "../../citations/keys.ts";
import { copiesOf } from "../../store/catalog.ts";
import { documentById, type Heading } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";

/** The citations of a document's copies under other taxes, for a list that shows it once. */
export function alsoFiledAs(store: Store, { kind, id }: Heading): string[] | undefined {
  return unlessEmpty(copiesOf(store, kind, id).map((copy) => citationOf(documentById(store, copy))));
}
