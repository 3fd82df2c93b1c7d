import { citationOf } from "../citations/keys.ts";
import { lettersOf } from "../japanese/likeness.ts";
import type { Attachment, KindName } from "../model/document.ts";
import type { Listed } from "../model/entry.ts";
import { ATTACHMENTS, COLLECTIONS, collectionOf, KIND_NAMES, kindNamed, taxesOf } from "../sources/index.ts";
import { isPdf } from "../support/paths.ts";
import { contentOf, type DocumentRow, documentsAt } from "./documents.ts";
import { entriesOf } from "./entries.ts";
import type { Store } from "./store.ts";

// No index lists the attachments. The documents that link to them do.

const FILE_SIZE = /\s?[(（](?:PDF|ＰＤＦ)[^()（）]*[)）]/gi;
const WITH_PDFS = "SELECT * FROM documents WHERE hasPdf AND kind IN (SELECT value FROM json_each(?1))";
const IN_FORCE_FIRST = "ORDER BY withdrawnAt IS NOT NULL, superseded, id";

/** Those that were read before, then the others of these kinds' documents. */
export function attachmentsToRead(store: Store, kinds: KindName[]): Listed[] {
  const listed = new Map(entriesOf(store, ATTACHMENTS.id).map((entry) => [entry.path, entry.listed]));
  const sql = `${WITH_PDFS} AND withdrawnAt IS NULL ${IN_FORCE_FIRST}`;
  for (const row of store.all<DocumentRow>(sql, onSameSite(kinds)))
    for (const pdf of contentOf(store, row.id).pdfs ?? [])
      if (pdf.href.startsWith("/") && !listed.has(pdf.href) && !bookletAt(store, pdf.href))
        listed.set(pdf.href, listedUnder(store, row, pdf));
  return [...listed.values()].map((each) => markedIfOld(store, each));
}

/** What the DB knows of a PDF that it has not read. */
export function listedPdf(store: Store, path: string): Listed {
  for (const row of store.all<DocumentRow>(`${WITH_PDFS} ${IN_FORCE_FIRST}`, onSameSite(KIND_NAMES))) {
    const pdf = contentOf(store, row.id).pdfs?.find(({ href }) => href === path);
    if (pdf) return markedIfOld(store, listedUnder(store, row, pdf));
  }
  return markedIfOld(store, { path, label: "" });
}

/** The first document of the booklet or circular that a PDF is, if the DB has it as questions or clauses. */
export function bookletAt(store: Store, path: string): DocumentRow | undefined {
  return documentsAt(store, path).find(
    (row) => !row.withdrawnAt && collectionOf(row.kind, row.taxonomy).listsCurrentEdition,
  );
}

/** Pages go on linking to a booklet's earlier editions, under its title and a date. */
function markedIfOld(store: Store, listed: Listed): Listed {
  const title = lettersOf(listed.label);
  const booklet = COLLECTIONS.find(({ id, label, listsCurrentEdition }) => {
    const entries = listsCurrentEdition ? store.memo(`entries of ${id}`, () => entriesOf(store, id)) : [];
    const current = entries.find(({ isListed, path }) => isListed && isPdf(path));
    if (!current || current.path === listed.path) return false;
    const hasTitle = title.startsWith(lettersOf(label)) && /^(?:令和|平成)/.test(title.slice(lettersOf(label).length));
    return hasTitle || entries.some(({ path }) => path === listed.path);
  });
  const superseded = booklet && `「${booklet.label}」の現在の版として国税庁が案内しているファイルではありません。`;
  return superseded ? { ...listed, superseded } : listed;
}

function onSameSite(kinds: KindName[]): string {
  return JSON.stringify(kinds.filter((kind) => kindNamed(kind).site === kindNamed(ATTACHMENTS.kind).site));
}

function listedUnder(store: Store, row: DocumentRow, { title, href }: Attachment): Listed {
  const own = title.replace(FILE_SIZE, "").trim();
  return {
    path: href,
    label: own === "" || row.title.includes(own) ? row.title : `${own}（${row.title}）`,
    date: row.issuedAt ?? undefined,
    place: [citationOf(row)],
    tax: taxesOf(row.kind, row.taxonomy)[0],
    superseded: contentOf(store, row.id).superseded,
  };
}
