import { citationOf } from "../../citations/keys.ts";
import { designationOf, type LetterName } from "../../citations/letters.ts";
import { COLLECTIONS, kindNamed } from "../../sources/index.ts";
import { nameDesignation, TITLE_MARK, titleDesignation } from "../../sources/nta/designations.ts";
import { documentsDesignated, documentsDesignatedLike } from "../../store/designations.ts";
import type { DocumentRow } from "../../store/documents.ts";
import { collectionRow } from "../../store/entries.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { standingOf } from "../describe/summary.ts";
import type { LetterTarget } from "./target.ts";

const SHORTEST_WORDS = 3;
const MOST_NEAR = 10;

/** The documents that a name may mean, the newest first. */
export function lettersNamed(store: Store, { letter, unreadable }: LetterTarget): DocumentRow[] {
  const short = unreadable && unlessEmpty(documentsDesignated(store, nameDesignation(`${letter.title}通達`)));
  const rows = withoutCopies(short ?? documentsDesignated(store, designationOf(letter)));
  if (letter.number) return unlessEmpty(rows.filter((row) => hasTitle(row, letter))) ?? rows;
  // A title alone means the edition that is in force.
  return unlessEmpty(rows.filter((row) => !standingOf(row))) ?? rows;
}

/** People shorten a long title, and leave out how it ends. True if the name gives none. */
export function hasTitle(row: DocumentRow, { title }: LetterName): boolean {
  if (title === undefined) return true;
  const pieces = titleDesignation(title.replace(/・{2,}/g, "…"))
    .slice(TITLE_MARK.length)
    .split("…");
  return pieces.every((piece) => titleDesignation(row.title).includes(piece));
}

/** For a name that none has: the letters with its title, or else with its number in other years. */
export function lettersNear(store: Store, { number, title }: LetterName): DocumentRow[] {
  const words = title === undefined ? "" : titleDesignation(title).slice(TITLE_MARK.length);
  const titled = words.length >= SHORTEST_WORDS ? documentsDesignatedLike(store, TITLE_MARK, words) : [];
  const numbered = number ? documentsDesignated(store, designationOf({ number })) : [];
  const rows = unlessEmpty(titled.sort((a, b) => a.title.length - b.title.length)) ?? numbered;
  return withoutCopies(rows).slice(0, MOST_NEAR);
}

/** The kinds that could hold a letter, and have not been downloaded. */
export function unloadedKinds(store: Store): string[] {
  return COLLECTIONS.filter(
    ({ id, kind }) => kindNamed(kind).designationsOf && collectionRow(store, id).downloadedAt === null,
  ).map(({ kind }) => kind);
}

/** A candidate as a message lists it. */
export function described(row: DocumentRow): string {
  return `${citationOf(row)}（${row.issuedAt ? `${row.issuedAt} ` : ""}${row.title}）`;
}

/** One letter can be filed under several taxes, and as a 文書回答 too. Its copy among the circulars stands for it. */
export function withoutCopies(rows: DocumentRow[]): DocumentRow[] {
  const letters = Map.groupBy(rows, ({ id, title, issuedAt }) => (issuedAt ? issuedAt + titleDesignation(title) : id));
  return [...letters.values()].flatMap((copies) => copies.find(isRule) ?? copies.slice(0, 1));
}

/** Of several letters with one number, the newest, if it lays down a rule and the others only announced amendments. */
export function principalOf([newest, ...older]: DocumentRow[]): DocumentRow | undefined {
  const isNotice = (row: DocumentRow): boolean => Boolean(row.appendix) || kindNamed(row.kind).role === "notice";
  return newest && (older.length === 0 || (!isNotice(newest) && older.every(isNotice))) ? newest : undefined;
}

/** Tells the reader of the letters that were passed over. */
export function otherYearsNote(rows: DocumentRow[], chosen: DocumentRow): string | undefined {
  const others = rows.filter((row) => row !== chosen).map(described);
  return others.length > 0 ? `同じ番号や名前の文書がほかにもあります: ${others.join("、")}` : undefined;
}

function isRule({ kind }: DocumentRow): boolean {
  return kindNamed(kind).role === "authority";
}
