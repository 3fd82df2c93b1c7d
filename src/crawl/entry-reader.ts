import { UnreadablePage } from "../formats/unreadable.ts";
import type { Listed, Reading } from "../model/entry.ts";
import type { Collection } from "../model/kind.ts";
import type { SiteFile } from "../model/site.ts";
import { kindNamed } from "../sources/index.ts";
import type { Entry } from "../store/records.ts";
import { READER_VERSION } from "../store/schema.ts";
import { LIMITS } from "../support/limits.ts";

class DeadLink extends Error {}

/** Runs a kind's reader on the entries of one collection. */
export class EntryReader {
  private readonly listedPaths: Set<string>;

  constructor(
    private readonly collection: Collection,
    entries: { path: string }[],
  ) {
    this.listedPaths = new Set([...collection.indexes, ...entries.map(({ path }) => path)]);
  }

  /** Undefined when `fileAt` does not have the entry's own file. */
  async read(listed: Listed, fileAt: (path: string) => Promise<SiteFile | undefined>): Promise<Reading | undefined> {
    const { collection, listedPaths } = this;
    const parts = new Set<string>();
    try {
      return await kindNamed(collection.kind).read({
        collection,
        listed,
        listedPaths,
        file: async () => (await fileAt(listed.path)) ?? Promise.reject(new DeadLink()),
        part(path) {
          if (parts.add(path).size <= LIMITS.documentParts) return fileAt(path);
          throw new UnreadablePage(`別紙・章のページが ${LIMITS.documentParts} を超えています`);
        },
      });
    } catch (error) {
      if (error instanceof DeadLink) return undefined;
      throw error;
    }
  }
}

/** What an entry's documents are made from, beside its files. */
export function fingerprintOf({ position, listed }: Entry): string {
  return Bun.hash(JSON.stringify([READER_VERSION, position, listed])).toString(36);
}
