import { dirname, join } from "node:path";

/** Files that the build puts inside the executable. */
export const EMBEDDED = { thesaurus: "thesaurus.txt", snapshot: "embedded.snapshot" } as const;

export function embeddedPath(file: keyof typeof EMBEDDED): string {
  return join(dirname(Bun.main), EMBEDDED[file]);
}
