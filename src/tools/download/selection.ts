import type { KindName } from "../../model/document.ts";
import type { Collection, Kind } from "../../model/kind.ts";
import { ATTACHMENTS, KIND_NAMES, KINDS, kindNamed } from "../../sources/index.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { invalid, oneOf } from "../../support/invalid-argument.ts";
import { booksIn, kindsIn, listOf } from "../definition/values.ts";

// From the flags of `download` to the collections that it reads.

const LAST_PRIORITY = 99;

type Narrowing = Partial<Record<"kind" | "book" | "topic" | "law" | "taxonomy", string>> & {
  olderThan?: number;
  pdfs?: boolean;
};
type Taxonomies = Partial<Record<KindName, string[]>>;

export interface Selection {
  /** The most used first. */
  collections: Collection[];
  taxonomies: Taxonomies;
  /** The kinds whose attachments are all to be read. */
  attachmentsOf: KindName[];
  /** No kind was asked for by name. */
  isEverything: boolean;
}

export function selection(args: Narrowing): Selection {
  const { kind, book, topic, taxonomy, olderThan } = args;
  const implied = KINDS.filter(({ narrowedBy }) => narrowedBy && args[narrowedBy] !== undefined);
  const names = (owners: Kind[]): KindName[] => owners.map(({ name }) => name);
  const kinds = kindsIn(kind ?? ((taxonomy === undefined && names(implied).join()) || undefined));
  for (const { name, narrowedBy: flag = "book" } of implied) {
    if (kinds.includes(name)) continue;
    throw invalid(
      flag,
      args[flag] ?? "",
      `--${flag} は ${name} を絞るオプションです`,
      `種別に ${name} を加えてください。`,
    );
  }
  const taxonomies = {
    ...foldersByKind("taxonomy", taxonomy, kinds.map(kindNamed)),
    ...foldersByKind("topic", topic, implied),
  };
  const books = book === undefined ? undefined : booksIn(book);
  const isEverything = kind === undefined || listOf(kind).includes("all");
  const collections = kinds
    .flatMap((each) => kindNamed(each).collections)
    .filter((collection) => {
      if (books && collection.book) return books.includes(collection.book);
      if (collection.isOptional) return isEverything || olderThan !== undefined;
      const wanted = taxonomies[collection.kind];
      return !wanted || (collection.taxonomy ? wanted.includes(collection.taxonomy) : wanted.length > 0);
    })
    .sort((a, b) => (a.priority ?? LAST_PRIORITY) - (b.priority ?? LAST_PRIORITY));
  if (args.pdfs && !collections.includes(ATTACHMENTS)) collections.push(ATTACHMENTS);
  const namesAttachments = !isEverything && kinds.includes(ATTACHMENTS.kind);
  const attachmentsOf = namesAttachments ? KIND_NAMES : args.pdfs ? kinds : [];
  return { collections, taxonomies, attachmentsOf, isEverything };
}

/** A bare value narrows every kind that has folders, and `kind:value` that kind alone. */
function foldersByKind(flag: string, list: string | undefined, kinds: Kind[]): Taxonomies {
  const narrowed: Taxonomies = {};
  if (list === undefined) return narrowed;
  for (const item of unlessEmpty(listOf(list)) ?? [""]) {
    const [, only, value = ""] = /^(?:([\w-]+):)?(.*)$/.exec(item) ?? [];
    const owners = kinds.filter(({ name, taxonomies }) => taxonomies.length > 0 && (!only || only === name));
    const allowed = [...new Set(owners.flatMap(({ taxonomies }) => taxonomies))];
    const folder = owners.reduce((spelling, { usualTaxonomy }) => usualTaxonomy(spelling), value);
    if (!allowed.includes(folder)) {
      const problem = allowed.length > 0 ? oneOf(allowed) : "税目で絞れる種別が指定されていません";
      throw invalid(flag, item, problem, "通達は --book で絞ります。");
    }
    for (const { name, taxonomies } of owners)
      narrowed[name] = [...(narrowed[name] ?? []), ...taxonomies.filter((each) => each === folder)];
  }
  return narrowed;
}
