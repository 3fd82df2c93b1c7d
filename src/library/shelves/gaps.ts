import type { Filing } from "../../model/filing.ts";
import type { Collection, Kind } from "../../model/kind.ts";
import { type Catalog, catalogOf } from "../../store/catalog.ts";
import { entriesOf } from "../../store/entries.ts";
import { commandFor, type DbLocation } from "../../store/location.ts";
import { originOf } from "../../store/origin.ts";
import { positionOf } from "../../store/positions.ts";
import type { Entry } from "../../store/records.ts";
import type { ShelvedRow } from "../../store/shelves.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { numberOf } from "./labels.ts";
import type { Section } from "./outline.ts";
import { downloadOf, type Shelf } from "./shelves.ts";

// What a place lacks: pages that are not downloaded yet, and pages that are dead on the site.

const MOST_LISTED = 20;

export interface Gaps {
  /** A download has never gone through it. */
  isUnfinished: boolean;
  /** Listed pages that we have nothing of. */
  pages: Entry[];
}

export interface Completeness {
  complete: boolean;
  note?: string;
  missing?: { title: string; sourceUrl: string; reason: "not_downloaded" | "dead_link" }[];
}

/** For a list of shelves, from the catalog's counts alone. A dead link to a part of a document counts too. */
export function stateOfShelf(store: Store, { kind, collections }: Shelf): { canLoad: boolean; hasDeadLinks: boolean } {
  const progress = progressOf(store, kind, collections);
  return {
    canLoad: progress.some((each) => !each?.downloaded || each.unread > 0),
    hasDeadLinks: progress.some((each) => each?.missing),
  };
}

/** Of a whole shelf, or of the collections of one taxonomy in it. */
export function gapsOfShelf(store: Store, { kind, collections }: Shelf, taxonomy?: string): Gaps {
  const own = collections.filter((each) => !taxonomy || (each.taxonomy ?? taxonomy) === taxonomy);
  const progress = progressOf(store, kind, own);
  const unread = (id: string): Entry[] =>
    store.memo(`gaps ${id}`, () =>
      entriesOf(store, id, "read").filter(({ isListed, reading }) => isListed && !reading),
    );
  return {
    isUnfinished: collections.length === 0 || progress.some((each) => !each?.downloaded),
    pages: progress.flatMap((each) => (each && each.unread + each.missing > 0 ? unread(each.id) : [])),
  };
}

/** For each collection that has an index, how far its download has come. Undefined where it has never begun. */
function progressOf(
  store: Store,
  kind: Kind,
  collections: Collection[],
): (Catalog["collections"][number] | undefined)[] {
  const begun = catalogOf(store, kind.name).collections;
  return collections
    .filter(({ holdsAttachments }) => !holdsAttachments)
    .map(({ id }) => begun.find((each) => each.id === id));
}

/** The gaps that could be in a section, or among `rows` of it. Where we cannot tell, they could. */
export function gapsOf(store: Store, section: Section, rows?: ShelvedRow[]): Gaps {
  const { shelf, trail } = section;
  if (trail.length === 0 && !rows) return gapsOfShelf(store, shelf);
  const { isUnfinished, pages } = gapsOfShelf(store, shelf, shelf.book ?? (rows ?? section.rows)[0]?.taxonomy);
  if (pages.length === 0) return { isUnfinished, pages };
  if (shelf.book === undefined)
    return { isUnfinished, pages: pages.filter((page) => filingsOf(shelf, page).some((each) => fits(each, section))) };
  const all = (trail[0]?.parent ?? section).rows;
  const own = rows ?? section.rows;
  const [first, last] = [own[0], own.at(-1)] as [ShelvedRow, ShelvedRow];
  const before = all[all.indexOf(first) - 1]?.position ?? -1;
  const after = all[all.indexOf(last) + 1]?.position ?? Number.POSITIVE_INFINITY;
  const couldBeIn = (page: Entry): boolean => {
    const at = positionOf(page, 0);
    const isBeside = !rows && before < at && at < after && !isElsewhere(page.listed.place ?? [], section);
    return isBeside || (first.position <= at && at <= last.position);
  };
  return { isUnfinished, pages: pages.filter(couldBeIn) };
}

/** An empty filing fits anywhere. */
function filingsOf({ kind }: Shelf, { path, listed }: Entry): Filing[] {
  const identity = kind.identify?.(path);
  if (!identity?.taxonomy) return [[]];
  return kind.filingsOf({ ...identity, appendix: false, place: listed.place ?? [] });
}

function fits(filing: Filing, { trail }: Section): boolean {
  return trail.every(({ division }, depth) => !filing[depth] || Bun.deepEquals(filing[depth], division));
}

/** Whether the contents put a page in another chapter, or under another article, than a section's. */
function isElsewhere(place: string[], { trail }: Section): boolean {
  const unitOf = (number: string): string | undefined => /[編章節款目条]/.exec(number)?.[0];
  const numbers = (divisions: Filing): string[] =>
    divisions.flatMap((each) => numberOf(each)?.replace(/^\D+/, "") ?? []).filter(unitOf);
  const listed = numbers(place);
  return numbers(trail.map(({ division }) => division)).some((own) => {
    const alike = listed.filter((number) => unitOf(number) === unitOf(own));
    return alike.length > 0 && !alike.includes(own);
  });
}

export function isComplete({ isUnfinished, pages }: Gaps): boolean {
  return !isUnfinished && pages.length === 0;
}

export function completenessOf(store: Store, shelf: Shelf, gaps: Gaps, location: DbLocation): Completeness {
  if (isComplete(gaps)) return { complete: true };
  const dead = gaps.pages.filter(({ state }) => state === "missing").length;
  const unloaded = `${shelf.title}の投入が済んでいないため、ここに無い文書があるかもしれません。\`${commandFor(location, downloadOf(shelf))}\` で残りを投入できます。`;
  const lost = `${shelf.title}の目次や索引にある ${dead} ページは、リンク切れで取得できていません。そこにある文書は含みません。`;
  const missing = gaps.pages.slice(0, MOST_LISTED).map(({ path, state, listed }) => ({
    title: listed.label,
    sourceUrl: originOf(store, shelf.kind.site) + path,
    reason: state === "missing" ? ("dead_link" as const) : ("not_downloaded" as const),
  }));
  return {
    complete: false,
    note: (gaps.isUnfinished || dead < gaps.pages.length ? unloaded : "") + (dead > 0 ? lost : ""),
    missing: unlessEmpty(missing),
  };
}
