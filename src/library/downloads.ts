import type { KindName } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { ATTACHMENTS, kindNamed } from "../sources/index.ts";
import type { DocumentGroup } from "../store/catalog.ts";
import { commandFor, type DbLocation } from "../store/location.ts";
import type { NextAction } from "../support/errors.ts";

// The `download` command that loads what a tool found missing. "Words" are what follows `houki-nta`.

/** The words after `houki-nta` that load these kinds. Attachments have no index: they come with their documents. */
export function downloadOfKinds(kinds: KindName[]): string {
  return ["download", ...kinds.map((kind) => (kind === ATTACHMENTS.kind ? "--pdfs" : kind))].join(" ");
}

/** The words after `houki-nta` that load these circulars. */
export function downloadOfBooks(abbrs: string[]): string {
  return `download tsutatsu --book=${abbrs}`;
}

/** The words after `houki-nta` that load these collections, with the rest of their kinds but for other books. */
export function downloadOfCollections(collections: Collection[]): string {
  const books = collections.flatMap(({ book }) => book?.abbr ?? []);
  const kinds = [...new Set(collections.map(({ kind }) => kind))];
  return `download ${kinds.join(" ")}${books.length > 0 ? ` --book=${books}` : ""}`;
}

/** The download that refreshes these shelves of a kind. */
export function downloadFor(kind: KindName, groups: DocumentGroup[]): string {
  const books = kindNamed(kind).collections.filter(
    ({ book }) => book && groups.some(({ taxonomy }) => taxonomy === book.abbr),
  );
  return books.every(({ book }) => book?.basic)
    ? `download ${kind}`
    : `download ${kind} --book=${books.map(({ id }) => id)}`;
}

/** Keys a download action's words, from which a server makes its own call. JSON leaves it out. */
export const WORDS = Symbol("words");

export function downloadAction(location: DbLocation, words: string): NextAction & { [WORDS]: string } {
  return {
    [WORDS]: words,
    action: "cli_bulk_download",
    reason: "ローカル DB に投入できます",
    example: { command: commandFor(location, words) },
  };
}
