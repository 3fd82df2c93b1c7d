import { numberKey } from "../../sources/nta/circulars/clause-number.ts";
import type { DbLocation } from "../../store/location.ts";
import type { ShelvedRow } from "../../store/shelves.ts";
import type { Store } from "../../store/store.ts";
import { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { missingDataOf, nothingLoaded } from "../db-errors.ts";
import { completenessOf, type Gaps, gapsOf, gapsOfShelf, isComplete } from "./gaps.ts";
import { comparable, namesOf, plainHeading } from "./labels.ts";
import { outlineOf, type Section } from "./outline.ts";
import { countOf, downloadOf, type Shelf } from "./shelves.ts";

// From what someone types after a shelf's name to a place on it.

const MOST_CHOICES = 40;
const MOST_CHOICES_IN_HINT = 12;
const NUMBER = /^\d[\dの・~共()]*(?:-[\dの]+)?$/;

export interface Place {
  section: Section;
  /** Set where a number names only some of the section's documents: those, and the number. */
  only?: { rows: ShelvedRow[]; number: string };
}

export function nameOfPlace({ section, only }: Place): string {
  return only ? `${section.shelf.name} ${only.number}` : section.name;
}

export function rowsOfPlace({ section, only }: Place): ShelvedRow[] {
  return only?.rows ?? section.rows;
}

export function gapsOfPlace(store: Store, { section, only }: Place): Gaps {
  return only ? gapsOfNumber(store, section.shelf, only.number) : gapsOf(store, section);
}

/** The unread pages of a circular that its contents do not rule out for a number. */
function gapsOfNumber(store: Store, shelf: Shelf, number: string): Gaps {
  const { isUnfinished, pages } = gapsOfShelf(store, shelf);
  const couldHold = shelf.collections[0]?.couldHold ?? (() => true);
  const isOfChapter = (scope: string): boolean => scope.startsWith(`${number}-`);
  return {
    isUnfinished,
    pages: pages.filter(({ listed }) => couldHold(listed, number) || listed.scopes?.some(isOfChapter)),
  };
}

function numberIn(typed: string): string | undefined {
  const number = plainHeading(typed)
    .replace(/^第/, "")
    .replace(/ ?[-. ] ?/g, "-");
  return NUMBER.test(number) ? number : undefined;
}

/** Every place that a text may mean on these shelves. */
function placesNamed(store: Store, shelves: Shelf[], typed: string): Place[] {
  const outlines = shelves.filter((shelf) => countOf(store, shelf) > 0).map((shelf) => outlineOf(store, shelf));
  const text = comparable(typed);
  if (text === "") return outlines.map((section) => ({ section }));
  const number = numberIn(typed);
  const numbered = number ? outlines.flatMap((outline) => placeNumbered(outline, number) ?? []) : [];
  if (numbered.length > 0) return numbered;
  // Headings may follow a number: 9-2 第2款.
  const [, start, below] = /^([\d\-の]+) ?(第.+|(?<= )\D.*)$/.exec(plainHeading(typed)) ?? [];
  const within = outlines
    .flatMap((outline) => (start && placeNumbered(outline, start)) || [])
    .flatMap(({ section, only }) => (only ? [] : sectionsNamed(section, comparable(below ?? ""), true)));
  if (within.length > 0) return within.map((section) => ({ section }));
  const direct = outlines.flatMap((outline) => sectionsNamed(outline, text, false));
  const found = direct.length > 0 ? direct : outlines.flatMap((outline) => sectionsNamed(outline, text, true));
  // 第1章 総則 can have a 第1節 総則 within it.
  return [...new Set(found)]
    .filter(({ trail }) => !trail.slice(0, -1).some((outer) => found.includes(outer)))
    .map((section) => ({ section }));
}

/** The clauses whose numbers begin so: 9-2 of 9-2-1. */
function placeNumbered(outline: Section, number: string): Place | undefined {
  if (!outline.shelf.kind.isNumbered || !outline.shelf.book) return undefined;
  // 措通 divides an article's clauses into groups: 42の4(1)-1.
  const start = new RegExp(String.raw`^${RegExp.escape(numberKey(number))}(?:\(\d+\))?-`);
  const first = number.replace(/^0+|\D.*/g, "");
  const rows = outline.rows.filter(({ docId }) => docId.startsWith(first) && start.test(numberKey(docId)));
  if (rows.length === 0) return undefined;
  let section = outline.holding(rows);
  if (section.rows.length > rows.length) return { section, only: { rows, number } };
  while (section.parent?.parent && section.parent.rows.length === rows.length && !isNumbered(section, number))
    section = section.parent;
  return { section };
}

/** Whether a section's own number is the last part of `number`, as that of 第2節 is of 9-2. */
function isNumbered({ label, trail }: Section, number: string): boolean {
  const parts = number.split("-");
  return label.includes("条") || (trail.length === parts.length && label.replace(/[第章節]/g, "") === parts.at(-1));
}

/** Reads headings off the front of a text, from a section down. Outer ones may be left out if `maySkip`. */
function sectionsNamed(section: Section, text: string, maySkip: boolean): Section[] {
  if (text === "") return [section];
  // Most texts are labels, and working out every other name of every heading takes longer than all the rest.
  for (const each of section.sections.toSorted((a, b) => b.label.length - a.label.length)) {
    const below = restsAfter([comparable(each.label)], text).flatMap((rest) => sectionsNamed(each, rest, maySkip));
    if (below.length > 0) return below;
  }
  const found = section.sections.flatMap((each) =>
    restsAfter(namesOf(each.division), text).flatMap((rest) => sectionsNamed(each, rest, maySkip)),
  );
  return found.length > 0 || !maySkip ? found : section.sections.flatMap((each) => sectionsNamed(each, text, true));
}

function restsAfter(names: string[], text: string): string[] {
  return names
    .filter((name) => text.startsWith(name) && !/^(?:\d\d|[a-z][a-z]|.の\d)/.test(text.slice(name.length - 1)))
    .map((name) => text.slice(name.length).replace(/^[ >/]/, ""));
}

/** The one place that a text names, or the reason why there is none. */
export function placeOn(store: Store, shelves: Shelf[], typed: string, asked: Asked): Place {
  const [place, ...others] = placesNamed(store, shelves, typed);
  if (place && others.length === 0) return place;
  throw place ? severalPlaces([place, ...others], asked) : unknownPlace(store, shelves, typed, asked);
}

/** The argument that an error is about. */
export interface Asked {
  param: string;
  value: string;
  location: DbLocation;
}

function choicesOf(places: Place[]): { choices: { browse: string; title: string }[]; listed: string } {
  const choices = places
    .slice(0, MOST_CHOICES)
    .map((each) => ({ browse: nameOfPlace(each), title: each.section.title }));
  const names = choices.slice(0, MOST_CHOICES_IN_HINT).map(({ browse }) => browse);
  const more = places.length > names.length ? ` など ${places.length} 件` : "";
  return { choices, listed: names.join("、") + more };
}

function severalPlaces(places: Place[], { param, value }: Asked): NtaError {
  const { choices, listed } = choicesOf(places);
  const problem = `当てはまる場所が ${places.length} か所あります`;
  return invalid(param, value, problem, `次のどれかを指定してください: ${listed}`, { candidates: choices });
}

export function notLoaded(shelves: Shelf[], location: DbLocation): NtaError {
  const [{ kind, title }] = shelves as [Shelf];
  const label = shelves.length > 1 ? shelves.map(({ name }) => name).join("・") : title;
  const error = `ローカル DB に${label}が入っていません（「該当なし」という結果ではありません）`;
  const download = downloadOf({
    ...(shelves[0] as Shelf),
    book: shelves[0]?.book && shelves.map(({ book }) => book).join(),
  });
  return nothingLoaded(location, { ...missingDataOf(kind.name), error, label, download });
}

function unknownPlace(store: Store, shelves: Shelf[], typed: string, { value, location }: Asked): NtaError {
  const loaded = shelves.filter((shelf) => countOf(store, shelf) > 0);
  if (loaded.length === 0) return notLoaded(shelves, location);
  const nearest = nearestSection(store, loaded, typed);
  const sections = nearest?.sections ?? loaded.map((shelf) => outlineOf(store, shelf));
  const { choices, listed } = choicesOf(
    (sections.length > 0 ? sections : [nearest as Section]).map((section) => ({ section })),
  );
  const number = numberIn(typed);
  const gapsOn = (shelf: Shelf): Gaps => {
    if (number && shelf.book) return gapsOfNumber(store, shelf, number);
    return nearest?.shelf === shelf ? gapsOf(store, nearest) : gapsOfShelf(store, shelf);
  };
  const doubts = shelves
    .map((shelf) => ({ shelf, gaps: gapsOn(shelf) }))
    .filter(({ gaps }) => !isComplete(gaps))
    .map(({ shelf, gaps }) => completenessOf(store, shelf, gaps, location).note);
  const error =
    doubts.length > 0 ? `${value} という場所は、ローカル DB に見つかりません` : `${value} という場所はありません`;
  return new NtaError("ARTICLE_NOT_FOUND", error, {
    hint: `次から選べます: ${listed}。${doubts.join("")}`,
    retryable: false,
    certain: doubts.length === 0,
    candidates: choices,
  });
}

/** The section that the longest beginning of a text names. */
function nearestSection(store: Store, shelves: Shelf[], typed: string): Section | undefined {
  const text = plainHeading(typed);
  const cuts = [...text.matchAll(/ |-|(?<=[編章節款目\d])(?=第)|(?<=[編章節款目])(?=\d)/g)].map(({ index }) => index);
  for (const cut of [...cuts.slice(0, 8).reverse(), 0]) {
    const [place, ...others] = placesNamed(store, shelves, text.slice(0, cut));
    if (place && others.length === 0) return place.section;
  }
  return undefined;
}
