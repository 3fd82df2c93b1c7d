import { lookUpBooks } from "../../citations/abbreviations.ts";
import { keyOf } from "../../citations/keys.ts";
import { statuteNamed } from "../../citations/statutes.ts";
import { foldCited } from "../../japanese/fold.ts";
import { type Collection, isInBooks, type Kind } from "../../model/kind.ts";
import { abbrOf } from "../../sources/egov/laws.ts";
import { COLLECTIONS, KINDS, kindNamed } from "../../sources/index.ts";
import { typedNumber } from "../../sources/nta/circulars/clause-number.ts";
import { catalogOf } from "../../store/catalog.ts";
import { type DocumentRow, documentByKey } from "../../store/documents.ts";
import { collectionsOf } from "../../store/entries.ts";
import type { Store } from "../../store/store.ts";
import { sumOf } from "../../support/arrays.ts";
import { downloadOfBooks, downloadOfKinds } from "../downloads.ts";
import { downloadOfLaw } from "../statutes/absence.ts";

const LONGEST_NAME = 160;

/** A circular, a statute or a booklet, or else a whole kind. */
export interface Shelf {
  kind: Kind;
  /** What it is asked for by. */
  name: string;
  title: string;
  /** Its taxonomy, unless it is a whole kind. */
  book?: string;
  collections: Collection[];
}

export function shelfOfKind(kind: Kind): Shelf {
  return { kind, name: kind.name, title: kind.label, collections: kind.collections };
}

/** A kind's books, downloaded or not. */
export function booksOf(store: Store | undefined, kind: Kind): Shelf[] {
  return isInBooks(kind) ? (store ? collectionsOf(store, kind) : kind.collections).map(shelfOfCollection) : [];
}

function shelfOfCollection(collection: Collection): Shelf {
  const { kind, taxonomy = "", label } = collection;
  return { kind: kindNamed(kind), name: taxonomy, title: label, book: taxonomy, collections: [collection] };
}

export function shelfHolding(store: Store, document: { kind: string; taxonomy: string }): Shelf {
  const kind = kindNamed(document.kind);
  return booksOf(store, kind).find(({ book }) => book === document.taxonomy) ?? shelfOfKind(kind);
}

/** The one document of these books that has just this number. */
export function documentNumbered(store: Store, shelves: Shelf[], typed: string): DocumentRow | undefined {
  // A name such as 欄外第1編 is stored as it is printed.
  const docId = /^欄外/.test(typed) ? typed : typedNumber(typed);
  const [row, other] = shelves.flatMap(
    ({ kind, book }) => (book && documentByKey(store, keyOf({ kind: kind.name, taxonomy: book, docId }))) || [],
  );
  return other ? undefined : row;
}

export function countOf(store: Store, { kind, book }: Shelf): number {
  const { groups } = catalogOf(store, kind.name);
  return sumOf(groups, ({ taxonomy, count }) => (book === undefined || taxonomy === book ? count : 0));
}

/** The words after `houki-nta` that load it. */
export function downloadOf({ kind, book }: Shelf): string {
  if (book && kind.narrowedBy === "book") return downloadOfBooks([book]);
  return book && kind.narrowedBy === "law" ? downloadOfLaw(book) : downloadOfKinds([kind.name]);
}

/** What the longest name at the start of a text stands for, and the rest. A family's name stands for several. */
export function shelvesAtStart(
  store: Store | undefined,
  typed: string,
): { shelves: Shelf[]; name: string; rest: string } | undefined {
  const text = foldCited(typed).replace(/\s+/g, " ").trim();
  for (let end = Math.min(text.length, LONGEST_NAME); end >= 2; end--) {
    const name = text.slice(0, end);
    if (/[a-z] ?$/i.test(name) && /^[a-z]/i.test(text.slice(end))) continue;
    const shelves = name.endsWith(" ") ? [] : shelvesNamed(store, name);
    if (shelves.length === 0) continue;
    const rest = text.slice(end).replace(/^ ?[の:>/]? ?/, "");
    // A book may follow its kind's name: law 法法. 法令 is also short for 法人税法施行令.
    const kind = KINDS.find((each) => isInBooks(each) && namesOf(each).includes(name));
    const within = kind && rest ? shelvesAtStart(store, rest) : undefined;
    return within?.shelves[0]?.kind === kind && within ? within : { shelves, name, rest };
  }
  return undefined;
}

function namesOf({ name, docType, label }: Kind): string[] {
  return [name, docType, label];
}

function shelvesNamed(store: Store | undefined, name: string): Shelf[] {
  const circulars = lookUpBooks(name);
  if (circulars.length > 0)
    return COLLECTIONS.filter(({ book }) => book && circulars.includes(book)).map(shelfOfCollection);
  const statute = statuteNamed(name);
  for (const kind of KINDS) {
    if (kind.narrowedBy === "law" && (statute || /(?:法|法律|令|規則)$/.test(name))) {
      const book = abbrOf(statute ?? name);
      const known = booksOf(store, kind).find((shelf) => shelf.book === book);
      if (known || statute) return [known ?? { kind, name: book, title: statute ?? book, book, collections: [] }];
    }
    const books = kind.booksNamed?.(name) ?? [];
    if (books.length > 0) return booksOf(store, kind).filter(({ book = "" }) => books.includes(book));
  }
  return KINDS.filter((kind) => namesOf(kind).includes(name) || kind.otherNames?.includes(name)).map(shelfOfKind);
}
