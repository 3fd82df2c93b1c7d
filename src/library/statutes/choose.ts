import type { Collection } from "../../model/kind.ts";
import { collectionOfLaw } from "../../sources/egov/laws.ts";
import { EGOV } from "../../sources/egov/site.ts";
import { invalid } from "../../support/invalid-argument.ts";
import type { Library } from "../library.ts";
import { withClient } from "../live.ts";
import { findStatute } from "./service.ts";

/** The collections of the statutes that `download --law` names. A name that the service lacks is a mistake. */
export async function lawsNamed(library: Library, names: string[]): Promise<Collection[]> {
  const collections = new Map<string, Collection>();
  for (const name of names) {
    const statute = await findStatute(library, name);
    if ("candidates" in statute) {
      const near = statute.candidates.length > 0 ? `近い名前: ${statute.candidates.join("、")}。` : "";
      throw invalid("law", name, `${EGOV.label}に見つかりません`, `${near}正式な題名か法令 ID で指定してください。`);
    }
    collections.set(statute.id, collectionOfLaw(statute));
  }
  // The download has a client of its own, which does not know when these lookups were made.
  await withClient(EGOV, library.requiredOriginOf(EGOV), ({ pace }) => pace.turn());
  return [...collections.values()];
}
