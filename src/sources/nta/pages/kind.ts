import type { Kind } from "../../../model/kind.ts";
import { folderHeading } from "../folders.ts";
import type { PageRules } from "./read.ts";

// The readers load when they are first called, so that a search does not pay for the HTML parser.

/** For a kind whose every entry is one document. */
export function onePerEntry(rules: PageRules): Pick<Kind, "identify" | "filingsOf" | "readIndex" | "read"> {
  return {
    identify: rules.identify,
    filingsOf: ({ taxonomy, place }) => [[folderHeading(taxonomy), ...place]],
    readIndex: async (file, collection) => (await import("./listing.ts")).readIndex(file, collection),
    read: async (entry) => (await import("./read.ts")).readDocument(entry, rules),
  };
}
