import type { KindName } from "../model/document.ts";
import type { Collection, Kind } from "../model/kind.ts";
import type { Site } from "../model/site.ts";
import type { Tax } from "../model/taxes.ts";

declare global {
  interface ImportMeta {
    /** Bun resolves this when it builds, but does not declare it. */
    glob<Module>(pattern: string, options: { eager: true }): Record<string, Module>;
  }
}

/** Every file in this folder whose name ends in `.kind.ts` declares a kind. */
export const KINDS: Kind[] = Object.values(import.meta.glob<{ default: Kind }>("./**/*.kind.ts", { eager: true }))
  .map((module) => module.default)
  .sort((a, b) => a.code - b.code);

export const KIND_NAMES: KindName[] = KINDS.map(({ name }) => name);
export const COLLECTIONS: Collection[] = KINDS.flatMap(({ collections }) => collections);
export const ATTACHMENTS = COLLECTIONS.find(({ holdsAttachments }) => holdsAttachments) as Collection;
export const SITES: Site[] = [...new Set(KINDS.map(({ site }) => site))];

const BY_NAME = new Map(KINDS.map((kind) => [kind.name, kind]));

export function kindNamed(name: KindName): Kind {
  return BY_NAME.get(name) as Kind;
}

/** The kind that responses call by this `docType`. */
export function kindOfType(docType: string | undefined): Kind | undefined {
  return KINDS.find((kind) => kind.docType === docType);
}

export function collectionById(id: string): Collection | undefined {
  const declared = COLLECTIONS.find((collection) => collection.id === id);
  return declared ?? KINDS.flatMap(({ addedCollection }) => addedCollection?.(id) ?? [])[0];
}

export function collectionsByIds(ids: string[]): Collection[] {
  return ids.flatMap((id) => collectionById(id) ?? []);
}

/** The collection whose indexes would list documents of this kind and taxonomy. */
export function collectionOf(kind: KindName, taxonomy: string): Collection {
  const { collections } = kindNamed(kind);
  return collections.find((collection) => collection.taxonomy === taxonomy) ?? (collections[0] as Collection);
}

export function taxesOf(kind: KindName, taxonomy: string): Tax[] {
  return kindNamed(kind).taxesOf(taxonomy);
}
