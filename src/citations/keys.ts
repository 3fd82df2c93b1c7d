import type { Identity, KindName } from "../model/document.ts";
import { idKey } from "../sources/egov/ids.ts";
import { KINDS, kindNamed } from "../sources/index.ts";
import { BOOKS, bookByAbbr } from "../sources/nta/circulars/books.ts";
import tsutatsu from "../sources/nta/tsutatsu.kind.ts";

type Named = Pick<Identity, "docId" | "taxonomy"> & { kind: KindName };

/** The one string by which a document is cited: 所基通36-30, No.2603, 質疑応答事例 shohi/02/19. */
export function citationOf(document: Named): string {
  return kindNamed(document.kind).cite(document);
}

/** The unique key of a document. Forms that people take for the same id share it, and clauses sort in book order. */
export function keyOf({ kind, docId, taxonomy }: Named): string {
  const { cite, idKey } = kindNamed(kind);
  return cite({ docId: idKey(docId), taxonomy });
}

/** The key of a document other than a clause, whose id needs no book. */
export function documentKey(kind: KindName, docId: string): string {
  return keyOf({ kind, docId, taxonomy: "" });
}

export function clauseKey(book: string, number: string): string {
  return keyOf({ kind: tsutatsu.name, taxonomy: book, docId: number });
}

/** What a citation points at. The books of a family are cited under its one name. */
export function targetOf(document: Named): string {
  const declared = kindNamed(document.kind).targetOf?.(document);
  if (declared) return declared;
  const family = bookByAbbr(document.taxonomy)?.family;
  return family ? clauseKey(family, document.docId) : keyOf(document);
}

/** Articles sort in the order of their act, so that a range of them is a range of targets. */
export function articleTarget(law: string, article: string): string {
  return `${law}#${idKey(article.replace(/~.*/, ""))}`;
}

/** A target that no stored document answers to, as people write it. */
export function citationOfTarget(target: string): string {
  if (!target.includes("#") && KINDS.some(({ meaningsOf }) => meaningsOf?.(target).length))
    return target.replace(/(?<!\d)0+(?=\d)/g, "");
  if (!target.includes("#") && !BOOKS.some(({ abbr, family }) => target.startsWith(family ?? abbr))) return target;
  return target
    .replace(/(?<!\d)0+(?=\d)/g, "")
    .replace(/#(\d+)(?![^の])/, "第$1条")
    .replace(/#別表(?=\d)/, "別表第")
    .replace("#", "");
}
