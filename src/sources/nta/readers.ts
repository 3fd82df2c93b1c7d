import type { Kind } from "../../model/kind.ts";
import { folderHeading } from "./folders.ts";
import type { PageRules } from "./pages/read.ts";

// The readers load when they are first called, so that a search does not pay for the HTML parser.

export const readIndex: Kind["readIndex"] = async (file, collection) =>
  (await import("./pages/listing.ts")).readIndex(file, collection);

/** For a kind whose every entry is one document. */
export function onePerEntry(rules: PageRules): Pick<Kind, "identify" | "filingsOf" | "readIndex" | "read"> {
  return {
    identify: rules.identify,
    filingsOf: ({ taxonomy, place }) => [[folderHeading(taxonomy), ...place]],
    readIndex,
    read: async (entry) => (await import("./pages/read.ts")).readDocument(entry, rules),
  };
}
