import type { KindName } from "../../../model/document.ts";
import type { Collection, Kind } from "../../../model/kind.ts";
import { designationsUnder } from "../designations.ts";
import { FOLDER_ID, folderHeading, taxesOfSharedFolder } from "../folders.ts";
import { saysItIsAbolished } from "../pages/abolition.ts";
import { NTA } from "../site.ts";
import { identifyNotice, NOTICE_TAXONOMIES } from "./places.ts";

type Indexes = Pick<Collection, "indexes" | "subindexes" | "lists" | "priority">;

type Shared = Pick<
  Kind,
  | "name"
  | "label"
  | "site"
  | "collections"
  | "readIndex"
  | "read"
  | "identify"
  | "taxonomies"
  | "taxesOf"
  | "filingsOf"
  | "idForm"
  | "isDeleted"
  | "designationsOf"
  | "canonicalAddress"
>;

/** What the two kinds of notices have in common. */
export function noticeKind(name: KindName, label: string, indexes: Indexes): Shared {
  const collection: Collection = {
    id: name,
    kind: name,
    label,
    ...indexes,
    toleratesDeadIndexes: true,
    yieldsPages: true,
    collate: async (entries) => (await import("./editions.ts")).withStandingsMarked(entries),
  };
  return {
    name,
    label,
    site: NTA,
    collections: [collection],
    readIndex: async (file) => (await import("./listing.ts")).readNoticeIndex(file, collection),
    read: async (entry) => (await import("./read.ts")).readNotice(entry),
    identify: identifyNotice,
    taxonomies: NOTICE_TAXONOMIES,
    // The single circulars on 消費税 are filed with those on the other indirect taxes.
    taxesOf: (taxonomy) => (taxonomy === "kansetsu" ? ["shohi", "inshi", "sonota"] : taxesOfSharedFolder(taxonomy)),
    filingsOf: ({ taxonomy, appendix }) => [[folderHeading(taxonomy), ...(appendix ? ["一部改正の通知"] : [])]],
    idForm: FOLDER_ID,
    isDeleted: saysItIsAbolished,
    designationsOf: designationsUnder(label),
    // People call a numbered paragraph 第3項, and the page prints a bare 3.
    canonicalAddress: (typed) => typed.replace(/^第?(\d+(?:の\d+)?)項/, "$1").replace(/^問 /, "問"),
  };
}
