import { keyOf } from "../citations/keys.ts";
import type { Document } from "../model/document.ts";
import { withRepeatMark } from "../model/ids.ts";
import { textHash, wordingHash } from "../model/wording.ts";
import { kindNamed } from "../sources/index.ts";
import type { Entry, EntryReading } from "../store/records.ts";

/**
 * Gives out ids in index order. The Agency prints some clauses on two pages: the same wording is kept once,
 * and another wording under the same number is kept beside the first, so that neither is lost.
 */
export class IdAssigner {
  private readonly wordings = new Map<string, string[]>();
  readonly keys = new Set<string>();

  /** Gives each document of an entry its id, leaving out mere reprints. */
  assign(documents: Document[]): { documents: Document[] } & Pick<EntryReading, "found" | "keys"> {
    const found = documents.map((document): EntryReading["found"][number] => {
      const key = keyOf(document);
      const hash = wordingHash(document.content);
      return [key, hash, this.claim(key, hash)];
    });
    const kept = documents.flatMap((document, index) => {
      const repeat = found[index]?.[2] ?? 1;
      if (repeat === 0) return [];
      return repeat === 1 ? document : numbered(document, repeat);
    });
    const keys = kept.map(keyOf);
    for (const key of keys) this.keys.add(key);
    return { documents: kept, found, keys };
  }

  /** Whether an entry would get the ids that it has. */
  stillHold({ found }: EntryReading): boolean {
    return found.every(([key, , repeat]) => repeat === 1 && !this.wordings.has(key));
  }

  /** An entry that is not read again keeps its ids, but a dead page gives way to one that prints the clause now. */
  keep({ reading, state }: Entry): void {
    for (const [key, hash] of state === "missing" ? [] : (reading?.found ?? [])) this.claim(key, hash);
    for (const key of reading?.keys ?? []) this.keys.add(key);
  }

  /** Which wording of the key this is, from 1, or 0 for a reprint of one that is held already. */
  private claim(key: string, wording: string): number {
    // Each page has its own copy of a formula's image, so the text alone decides what is a reprint.
    const hash = textHash(wording);
    const known = this.wordings.get(key) ?? [];
    if (known.includes(hash)) return 0;
    this.wordings.set(key, [...known, hash]);
    return known.length + 1;
  }
}

function numbered(document: Document, repeat: number): Document {
  return kindNamed(document.kind).hasBooks
    ? { ...document, docId: withRepeatMark(document.docId, repeat), appendix: true }
    : { ...document, docId: `${document.docId}_${repeat}` };
}
