import { UnreadablePage } from "../../formats/unreadable.ts";
import type { Document } from "../../model/document.ts";
import type { ComingChange, Edition } from "../../model/edition.ts";
import type { EntryFiles, ListedEdition, Reading } from "../../model/entry.ts";
import { textHash, wordingHash } from "../../model/wording.ts";
import { documentsIn } from "./documents.ts";
import { CONTENTS } from "./ids.ts";
import { lawOfCollection } from "./laws.ts";

/** The revision in force, with each document marked by what the coming revisions will do to it. */
export async function readLaw(entry: EntryFiles): Promise<Reading> {
  const { body } = await entry.file();
  const law = lawOfCollection(entry.collection.id);
  const [current, ...coming] = entry.listed.editions ?? [];
  if (!law || !current) throw new UnreadablePage("改正の一覧を読み取れません");
  const documents = [...documentsIn(body, law, current.path)];
  const edition = editionOf(current);
  for (const { content } of documents) content.edition = edition;
  let before = coming.length > 0 ? wordingsOf(documents) : new Map<string, string>();
  for (const next of coming) {
    const file = await entry.part(next.path);
    const after = file && wordingsOf(documentsIn(file.body, law, next.path));
    const adds = after && [...after.keys()].filter((docId) => !before.has(docId));
    for (const { docId, content } of documents) {
      const isContents = docId === CONTENTS;
      const change = next.repealedOn ? "removed" : after ? changeOf(docId, before, after) : "unknown";
      // The table of contents lists every revision, and so answers for articles that do not exist yet.
      if (!change && !isContents) continue;
      const noted: ComingChange = { ...editionOf(next), change: change ?? "amended", ...(isContents && { adds }) };
      content.coming = [...(content.coming ?? []), noted];
    }
    before = after ?? before;
  }
  return { documents };
}

export function editionOf({ path: _path, updated: _updated, ...edition }: ListedEdition): Edition {
  return edition;
}

/** Two tables can have one heading, so an id stands for all the documents that bear it. */
function wordingsOf(documents: Iterable<Document>): Map<string, string> {
  const wordings = new Map<string, string>();
  for (const { docId, content } of documents)
    wordings.set(docId, (wordings.get(docId) ?? "") + textHash(wordingHash(content)));
  return wordings;
}

function changeOf(
  docId: string,
  before: Map<string, string>,
  after: Map<string, string>,
): ComingChange["change"] | undefined {
  if (before.get(docId) === after.get(docId)) return undefined;
  return after.has(docId) ? "amended" : "removed";
}
