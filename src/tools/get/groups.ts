import { citationOf, keyOf } from "../../citations/keys.ts";
import { foldCited } from "../../japanese/fold.ts";
import { sortable } from "../../japanese/numerals.ts";
import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import type { Library } from "../../library/library.ts";
import { locate } from "../../library/locate.ts";
import { obtain } from "../../library/obtain.ts";
import { type Completeness, completenessOf, gapsOf } from "../../library/shelves/gaps.ts";
import { plainHeading } from "../../library/shelves/labels.ts";
import { outlineOf } from "../../library/shelves/outline.ts";
import { gapsOfPlace, nameOfPlace, placeOn, rowsOfPlace } from "../../library/shelves/places.ts";
import { documentNumbered, shelfHolding, shelvesAtStart } from "../../library/shelves/shelves.ts";
import { isInBooks } from "../../model/kind.ts";
import { type DocumentRow, documentById, documentByKey } from "../../store/documents.ts";
import type { ShelvedRow } from "../../store/shelves.ts";
import type { Store } from "../../store/store.ts";
import { NtaError, refusal, unlessRefused } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { readingsAfter } from "./lists.ts";

// The documents of a section or of a range.

export interface Group extends Completeness {
  citation: string;
  title?: string;
  rows: ShelvedRow[];
}

// 23~35共-6 is one clause, and (1)~(3) are parts of one.
const RANGE =
  /^(.*?[\d一二三四五六七八九十百条章節款目編])\s*(?:~|から|ないし)\s*(?![\dの・]+\(?共|[(①-⑳]|第?\d+[項号](?!文書))(\S*[\d一二三四五六七八九十百].{0,30}?)\s*(?:まで)?$/;
/** Any hiragana but の, which numbers have too. */
export const HAS_WORDS = /[ぁ-ねは-ん]/;
const HEADING = /\d[編章節款目]|^[Ⅰ-Ⅻ]/;

/** Whether a text names a book and headings in it, as opposed to a number. */
export function namesHeadings(text: string): boolean {
  const { shelves: [shelf] = [], rest = "" } = shelvesAtStart(undefined, text) ?? {};
  if (!shelf?.book) return false;
  // A circular has headings of any wording, which `browse` sets apart with spaces.
  const isOfCircular = !shelf.kind.hasEditions && /(?:法第.*条(?:の\d+)*|関係)$|^\D\S* \D/.test(rest);
  return isOfCircular || HEADING.test(plainHeading(rest));
}

/** Undefined if the text has no shelf's name with something after it, or is the id of a document. */
export async function sectionNamed(library: Library, text: string): Promise<Group | undefined> {
  const { location } = library;
  return library.read(NO_DOCUMENTS, (store) => {
    const { shelves = [], rest = "" } = shelvesAtStart(store, text) ?? {};
    const isDocument = documentNumbered(store, shelves, rest);
    if (rest === "" || isDocument || shelves.some(({ kind, book }) => !book && isInBooks(kind))) return undefined;
    const place = placeOn(store, shelves, rest, { param: "citation", value: text, location });
    const { section, only } = place;
    return {
      citation: nameOfPlace(place),
      title: only ? undefined : [section.shelf.title, ...section.trail.map(({ title }) => title)].join(" > "),
      rows: rowsOfPlace(place),
      ...completenessOf(store, section.shelf, gapsOfPlace(store, place), location),
    };
  });
}

/** The two ends of a range, as typed. */
export function endsOf(text: string): [first: string, last: string] | undefined {
  const [, first, last] = RANGE.exec(foldCited(text).trim()) ?? [];
  return first && last && !HAS_WORDS.test(last) ? [first, last] : undefined;
}

/** All from one citation to another, in the order of their book. Either end may be a section. */
export async function rangeBetween(library: Library, first: string, last: string): Promise<Group> {
  const from = await rowsAt(library, first);
  const unit = /^第?\d+([編章節款目])/.exec(plainHeading(last))?.[1];
  const readings = unit
    ? [plainHeading(first).replace(new RegExp(String.raw`第?\d+${unit}.*`), "") + last]
    : /^(?:第|問|事例)?[\d一二三四五六七八九十百]|\//.test(last)
      ? readingsAfter(first, last).flatMap((each) => each ?? [])
      : [];
  let problem: NtaError | undefined;
  for (const [index, end] of (readings.length > 0 ? readings : [last]).entries()) {
    // The 11 of 9-2-9～11 is no chapter.
    const to = await rowsAt(library, end, index < readings.length - 1).catch(refusal);
    const range =
      to instanceof NtaError ? to : await library.read(NO_DOCUMENTS, (store) => span(store, library, from, to));
    if (range && !(range instanceof NtaError)) return range;
    problem = range;
  }
  const hint = "同じ通達・法令・冊子の中で、前の番号から後の番号へ指定してください（例: 法基通9-2-9～9-2-11）。";
  throw problem ?? invalid("citation", `${first}～${last}`, "範囲として読めません", hint);
}

/** The documents that one end names. */
async function rowsAt(library: Library, text: string, mustBeDocument = false): Promise<DocumentRow[]> {
  const section = (): Promise<DocumentRow[] | undefined> =>
    sectionNamed(library, text).then((group) => group && endsOfGroup(library, group));
  const document = async (): Promise<DocumentRow[]> => {
    const opened = await obtain(library, locate(text), false);
    return library.read(NO_DOCUMENTS, (store) => [documentByKey(store, keyOf(opened)) as DocumentRow]);
  };
  if (namesHeadings(text)) return (await section()) ?? document();
  return document().catch(async (error: unknown) => {
    const rows = mustBeDocument ? undefined : await unlessRefused(section());
    if (!rows) throw error;
    return rows;
  });
}

function endsOfGroup(library: Library, { rows }: Group): Promise<DocumentRow[]> {
  return library.read(NO_DOCUMENTS, (store) => [rows[0], rows.at(-1)].map((row) => documentById(store, row?.id ?? 0)));
}

function span(store: Store, { location }: Library, [first]: DocumentRow[], end: DocumentRow[]): Group | undefined {
  const last = end.at(-1);
  if (!first || !last) return undefined;
  const shelf = shelfHolding(store, first);
  const { kind, book } = shelf;
  if (last.kind !== first.kind || ((book || !kind.isNumbered) && last.taxonomy !== first.taxonomy && !kind.names))
    return undefined;
  const outline = outlineOf(store, shelf);
  // Outside books, the ids have one order and the indexes another.
  const inOrder = (docId: string): string => sortable(kind.idKey(docId), 8);
  const rank = ({ docId, position }: DocumentRow | ShelvedRow): string | number => (book ? position : inOrder(docId));
  const [from, to] = [rank(first), rank(last)];
  if (from > to) return undefined;
  const isWithin = (each: string | number): boolean => from <= each && each <= to;
  const rows = outline.rows
    .filter((row) => isWithin(rank(row)))
    .filter(({ appendix, docId }) => !appendix || first.appendix || last.appendix || /^[\d\-の]+〔\d+〕$/.test(docId))
    .sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  const gaps = gapsOf(store, outline, rows);
  const pages = gaps.pages.filter(({ path }) => {
    const docId = kind.identify?.(path).docId;
    return !docId || isWithin(inOrder(docId));
  });
  return {
    citation: `${citationOf(first)}～${citationOf(last)}`,
    rows,
    ...completenessOf(store, shelf, { ...gaps, pages }, location),
  };
}

/**
 * 法法34-36 is 第34条の36, which has been tried, or else a range. It is taken for one only where the first article
 * has no branches, so that a mistyped branch never opens other articles.
 */
export async function hyphenatedRange(library: Library, text: string): Promise<Group | undefined> {
  const { shelves: [shelf] = [], name, rest = "" } = shelvesAtStart(undefined, text) ?? {};
  const [, first, last] = /^第?(\d+)条?-第?(\d+)条?$/.exec(rest) ?? [];
  if (!shelf?.kind.hasEditions || !first || !last || Number(first) >= Number(last)) return undefined;
  const range = await unlessRefused(rangeBetween(library, name + first, last));
  if (!range) return undefined;
  if (!range.rows.some(({ docId }) => docId.startsWith(`${first}の`))) return range;
  const hint = `${name}${first}の${last} はありません。範囲なら ${name}${first}～${last} と指定してください。`;
  throw invalid("citation", text, "枝番号か範囲か分かりません", hint, {
    candidates: [{ citation: `${name}${first}～${last}` }],
  });
}
