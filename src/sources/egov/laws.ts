import lawNames from "../../../data/law-names.json";
import usualLaws from "../../../data/laws.json";
import type { Collection } from "../../model/kind.ts";
import type { Tax } from "../../model/taxes.ts";

/** A statute on the service. `abbr` is its title where it has no abbreviation. */
export interface Statute {
  abbr: string;
  id: string;
}

/** The statutes that `download law` takes. */
export const USUAL_LAWS = usualLaws as (Statute & { taxes: Tax[] })[];

export const LAW_ID = /^\d{3}[A-Z][A-Z\d]{11}$/;

let pairs: [abbr: string, title: string][] | undefined;
let titles: Map<string, string> | undefined;

function namePairs(): [abbr: string, title: string][] {
  pairs ??= lawNames.flatMap(({ abbr, formal, orders = [] }): [string, string][] => [
    [abbr, formal],
    ...orders.map((order, index): [string, string] => [order, formal + (index === 0 ? "施行令" : "施行規則")]),
  ]);
  return pairs;
}

export function titleOf(abbr: string): string {
  titles ??= new Map(namePairs());
  return titles.get(abbr) ?? abbr;
}

export function abbrOf(title: string): string {
  return namePairs().find((pair) => pair[1] === title)?.[0] ?? title;
}

/** The act that a 施行令 or 施行規則 carries out. */
export function actOf(title: string): string | undefined {
  return /^(.+)施行(?:令|規則)$/.exec(title)?.[1];
}

export function revisionsPath(id: string): string {
  return `/api/2/law_revisions/${id}`;
}

/** Its id holds all that there is to know, so that a statute which the user added needs no other record. */
export function collectionOfLaw({ abbr, id }: Statute): Collection {
  return {
    id: `law/${id}/${abbr}`,
    kind: "law",
    get label(): string {
      return titleOf(abbr);
    },
    indexes: [revisionsPath(id)],
    taxonomy: abbr,
    priority: 0,
    // It is short, and often has a revision to come.
    isSample: abbr === "電帳法",
    toleratesDeadIndexes: true,
    // While a new revision is unread, every article may still be in it.
    couldHold: () => true,
  };
}

export function lawOfCollection(collectionId: string): Statute | undefined {
  const [, id = "", abbr] = /^law\/([^/]+)\/(.+)$/.exec(collectionId) ?? [];
  return abbr && LAW_ID.test(id) ? { id, abbr } : undefined;
}
