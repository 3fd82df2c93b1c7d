import { citationOf } from "../citations/keys.ts";
import { fold } from "../japanese/fold.ts";
import { plainText } from "../model/wording.ts";
import { kindNamed } from "../sources/index.ts";
import type { Aid } from "./aid-files.ts";
import { contentOf, type DocumentRow } from "./documents.ts";
import { rowsBetween } from "./row-texts.ts";
import { AID_ROWS, aidRow, documentOfAid, kindOfId } from "./rows.ts";
import type { Store } from "./store.ts";
import type { Writer } from "./writer.ts";

type Titled = Pick<DocumentRow, "id" | "kind" | "docId" | "taxonomy" | "title" | "withdrawnAt" | "deleted">;

const OPENING_LENGTH = 60;

/**
 * Stands for what a document is about: its kind or book, and the words of its title, or of its opening if it has none.
 * Numbers, kana endings and punctuation play no part, so that next year's edition keeps its aid.
 */
export function aidFingerprint(store: Store, { id, kind, taxonomy, title }: Titled): string {
  const subject = title || plainText(contentOf(store, id).blocks).slice(0, OPENING_LENGTH);
  const words = fold(subject).replace(/[^\p{sc=Han}ァ-ヶa-z]/gu, "");
  return Bun.hash.crc32(`${kindNamed(kind).hasBooks ? taxonomy : kind} ${words}`).toString(36);
}

/** The aid of each document that has one. An aid lapses with its title, and follows a title to a new number. */
export function assignAids(store: Store, aids: Aid[]): Map<number, string> {
  const documents = store.all<Titled>("SELECT id, kind, docId, taxonomy, title, withdrawnAt, deleted FROM documents");
  const aidsByPrint = Map.groupBy(aids, ({ fingerprint }) => fingerprint);
  const assigned = new Map<number, string>();
  for (const [fingerprint, sameTitle] of Map.groupBy(documents, (row) => aidFingerprint(store, row))) {
    const written = new Map(aidsByPrint.get(fingerprint)?.map(({ citation, text }) => [citation, text]));
    const lacking = sameTitle.filter((row) => {
      const text = row.deleted ? undefined : written.get(citationOf(row));
      if (text) assigned.set(row.id, text);
      if (text && !row.withdrawnAt) written.delete(citationOf(row));
      return !text && !row.withdrawnAt && !row.deleted;
    });
    // With several of either left over, we cannot tell which became which.
    const [moved] = written.values();
    if (moved && written.size === 1 && lacking[0] && lacking.length === 1) assigned.set(lacking[0].id, moved);
  }
  return assigned;
}

/** Makes the index hold these aids, by document, and no others. */
export function indexAids(writer: Writer, aids: Map<number, string>): void {
  const stored = new Map(rowsBetween(writer.store, AID_ROWS).map(({ row, text }) => [documentOfAid(row), text]));
  for (const id of new Set([...stored.keys(), ...aids.keys()])) {
    if (stored.get(id) === aids.get(id)) continue;
    writer.changeRow(aidRow(id), stored.get(id), aids.get(id));
    writer.changed(kindOfId(id));
  }
}
