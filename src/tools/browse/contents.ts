import { keyOf } from "../../citations/keys.ts";
import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import type { Library } from "../../library/library.ts";
import { type Completeness, completenessOf } from "../../library/shelves/gaps.ts";
import { outlineOf, Section } from "../../library/shelves/outline.ts";
import { gapsOfPlace, nameOfPlace, type Place, placeOn, rowsOfPlace } from "../../library/shelves/places.ts";
import {
  booksOf,
  documentNumbered,
  type Shelf,
  shelfHolding,
  shelfOfKind,
  shelvesAtStart,
} from "../../library/shelves/shelves.ts";
import type { Document } from "../../model/document.ts";
import { isInBooks } from "../../model/kind.ts";
import { inGroups, type Paging, pageOf, wantsPages } from "../../render/paging.ts";
import { KINDS } from "../../sources/index.ts";
import { documentByKey } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { sumOf, unlessEmpty } from "../../support/arrays.ts";
import { type NextAction, NtaError, unlessRefused } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import type { Context } from "../definition/tool.ts";
import { documentEntry, type Entry, sectionEntry, shelfEntry } from "./entries.ts";

const TOOL = "nta_browse";
/** A decision's title runs to several lines, and a page must stay within what MCP clients take. */
const PAGE_ENTRIES = 50;

/** `neighbours` keeps to that many entries on each side of the current document. */
type Args = { place?: string; page?: number; neighbours?: number };

export interface Contents extends Completeness, Omit<Paging, "next"> {
  /** What opens this place, and the places above it. The list of shelves has neither. */
  browse?: string;
  path: { browse: string; title: string }[];
  title: string;
  /** Of the documents in it, at any depth. */
  count: number;
  entries: Entry[];
  next_actions?: NextAction[];
}

export async function contentsAt(args: Args, context: Context): Promise<Contents> {
  const { library } = context;
  const value = args.place?.trim() ?? "";
  const asked = { param: "place", value, location: library.location };
  try {
    return await library.read(NO_DOCUMENTS, (store) => {
      if (value === "") return listOfShelves(store, KINDS.map(shelfOfKind), "収録している文書", args, library);
      const { shelves, name, rest } = shelvesAtStart(store, value) ?? unknownShelf(value);
      const [first] = shelves as [Shelf];
      if (rest === "" && shelves.length > 1) return listOfShelves(store, shelves, name, args, library, name);
      // Where a number is both a clause and the beginning of others, the clause is meant.
      const clause = /^\d/.test(rest) && documentNumbered(store, shelves, rest);
      if (clause) return contentsAround(store, clause, args, context);
      if (first.book !== undefined || !isInBooks(first.kind))
        return contentsOf(store, placeOn(store, shelves, rest, asked), args, context);
      if (rest !== "") unknownShelf(value, booksOf(store, first.kind));
      return listOfShelves(store, booksOf(store, first.kind), first.title, args, library, first.name);
    });
  } catch (error) {
    const around = error instanceof NtaError && value !== "" && (await contentsAtCitation(value, args, context));
    if (around) return around;
    throw error;
  }
}

function unknownShelf(value: string, shelves = KINDS.map(shelfOfKind)): never {
  const candidates = shelves.map(({ name, title }) => ({ browse: name, title }));
  const hint = `${shelves.map(({ name }) => name).join("、")} のどれかか、通達・法令・冊子の名前で始めてください（例: 法基通 9-2）。何も付けなければ、全体の一覧が出ます。`;
  throw invalid("place", value, "この名前の種別・通達・法令・冊子はありません", hint, { candidates });
}

/** A kind's books follow it. */
function listOfShelves(
  store: Store,
  shelves: Shelf[],
  title: string,
  args: Args,
  { location }: Library,
  browse?: string,
): Contents {
  const entries = shelves
    .flatMap((shelf) => [shelf, ...(shelf.book === undefined ? booksOf(store, shelf.kind) : [])])
    .map((shelf) => shelfEntry(store, shelf, location));
  const { items, next: _, ...paging } = pageOf(TOOL, [entries], args);
  return {
    browse,
    path: [],
    title,
    count: sumOf(entries, ({ type, count }) => (type === entries[0]?.type ? count : 0)),
    complete: entries.every(({ complete }) => complete),
    entries: items,
    ...paging,
  };
}

function contentsOf(store: Store, place: Place, args: Args, context: Context, currentId?: number): Contents {
  const { section, only } = place;
  const { shelf, trail } = section;
  const all = only?.rows ?? section.parts;
  const { neighbours = all.length } = args;
  const at = all.findIndex((part) => "id" in part && part.id === currentId);
  const parts = all.slice(Math.max(0, at - neighbours), at + neighbours + 1);
  const pages = wantsPages(args, context) ? inGroups(parts, () => 1, PAGE_ENTRIES) : [parts];
  const withCurrent = pages.findIndex((page) => page.some((part) => "id" in part && part.id === currentId));
  const page = args.page ?? (withCurrent > 0 ? withCurrent + 1 : undefined);
  const { items, next, ...paging } = pageOf(TOOL, pages, { ...args, page });
  const above = [outlineOf(store, shelf), ...trail].slice(0, only ? undefined : -1);
  const kind = shelf.book === undefined ? [] : [shelfOfKind(shelf.kind)];
  return {
    browse: nameOfPlace(place),
    path: [...kind, ...above].map(({ name, title }) => ({ browse: name, title })),
    title: only ? `${only.number} の条項` : section.title,
    count: rowsOfPlace(place).length,
    ...completenessOf(store, shelf, gapsOfPlace(store, place), context.library.location),
    entries: items.map((part) =>
      part instanceof Section ? sectionEntry(store, part) : documentEntry(store, part, currentId),
    ),
    ...paging,
    next_actions: unlessEmpty(next),
  };
}

/** The section in which a cited document stands, if the text is a citation. */
async function contentsAtCitation(citation: string, args: Args, context: Context): Promise<Contents | undefined> {
  const { library } = context;
  const [{ locate }, { obtain }] = await Promise.all([
    import("../../library/locate.ts"),
    import("../../library/obtain.ts"),
  ]);
  const opened = await unlessRefused(Promise.try(() => obtain(library, locate(citation), false)));
  return opened && contentsHolding(opened, args, context);
}

/** The section in which a document stands. */
export function contentsHolding(opened: Document, args: Args, context: Context): Promise<Contents> {
  return context.library.read(NO_DOCUMENTS, (store) => {
    const id = documentByKey(store, keyOf(opened))?.id;
    return contentsAround(store, { ...opened, id }, args, context);
  });
}

function contentsAround(
  store: Store,
  document: { id?: number; kind: string; taxonomy: string },
  args: Args,
  context: Context,
): Contents {
  const outline = outlineOf(store, shelfHolding(store, document));
  const section = outline.holding(outline.rows.filter(({ id }) => id === document.id));
  return contentsOf(store, { section }, args, context, document.id);
}
