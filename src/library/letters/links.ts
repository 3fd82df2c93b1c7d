import { designationsOfDocument, documentsDesignated } from "../../store/designations.ts";
import type { DocumentRow } from "../../store/documents.ts";
import { type CitingLink, linksToLetter } from "../../store/links.ts";
import type { Store } from "../../store/store.ts";
import { withoutCopies } from "./find.ts";

/** The links to a letter under any designation that is its alone. With an address, those to that paragraph. */
export function linksByDesignation(store: Store, id: number, address?: string): CitingLink[] {
  const isOfParagraph = ({ target }: CitingLink): boolean => {
    const [, cited = ""] = target.split(" ");
    return !address || (cited.startsWith(address) && /^(?:$|の?[(イロハニホヘ])/.test(cited.slice(address.length)));
  };
  return designationsOfDocument(store, id)
    .filter((key) => letterLinkedAs(store, key))
    .flatMap((key) => linksToLetter(store, key).filter(isOfParagraph));
}

/** The letter that a link's target stands for. A designation that fits several is a citation of none. */
export function letterLinkedAs(store: Store, target: string): DocumentRow | undefined {
  const designated = documentsDesignated(store, target.split(" ")[0] as string);
  const rows = designated.length > 1 ? withoutCopies(designated) : designated;
  return rows.length === 1 ? rows[0] : undefined;
}
