import { articleTarget, citationOfTarget, targetOf } from "../../citations/keys.ts";
import { readStatuteReference } from "../../citations/statutes.ts";
import { supplementId } from "../../citations/supplements.ts";
import type { Identity } from "../../model/document.ts";
import { supplementOf } from "../../sources/egov/ids.ts";
import law from "../../sources/egov/law.kind.ts";
import { titleOf } from "../../sources/egov/laws.ts";
import { type DocumentRow, documentsByTarget } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { storedProvisions } from "./stored.ts";

// A link to a 附則 may know its amending law only by the year. It leads to an article if no other of that year fits.

/** The documents that a link leads to. */
export function documentsLinkedAs(store: Store, target: string, through = target): DocumentRow[] {
  if (!target.includes("年改正附則")) return documentsByTarget(store, target, through);
  const reference = readStatuteReference(citationOfTarget(target));
  const rows = reference ? storedProvisions(store, reference) : [];
  return rows.length === 1 ? rows : [];
}

/** Every target under which an article is cited. */
export function targetsOfArticle(store: Store, { taxonomy, docId }: Pick<Identity, "taxonomy" | "docId">): string[] {
  const own = targetOf({ kind: law.name, taxonomy, docId });
  const { act = "", article } = supplementOf(docId) ?? {};
  const [, era, year] = /^(.)(\d+)/.exec(act) ?? [];
  if (!year || !article) return [own];
  const byYear = [era, undefined]
    .map((each) => articleTarget(titleOf(taxonomy), supplementId({ era: each, year: Number(year) }, article)))
    .filter((target) => documentsLinkedAs(store, target)[0]?.docId === docId);
  return [own, ...byYear];
}
