import type { KindName } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { sumOf } from "../support/arrays.ts";

const COUNTED = [
  "added",
  "amended",
  "redated",
  "renumbered",
  "unchanged",
  "restored",
  "withdrawn",
  "missing",
  "failed",
] as const;

/** `missing` and `failed` count pages, and the others documents. */
export type Counts = Record<(typeof COUNTED)[number], number>;

export type ImageCounts = Record<"added" | "replaced" | "unchanged" | "missing" | "failed", number>;

export interface CrawlReport {
  kinds: Record<KindName, Counts>;
  /** Absent when no image was asked for and none is kept. */
  images?: ImageCounts;
  requests: number;
  missing: string[];
  failures: { url: string; error: string }[];
  unplaced: { url: string; text: string[] }[];
  unfollowed: { url: string; links: string[] }[];
  /** False when a site stopped answering. The next run then resumes. */
  finished: boolean;
}

export interface Progress {
  label: string;
  done: number;
  /** 0 while the indexes are being read. */
  total: number;
  requests: number;
}

export function emptyReport(collections: Collection[]): CrawlReport {
  const kinds = Object.fromEntries(collections.map(({ kind }) => [kind, totalOf([])]));
  return { kinds, requests: 0, missing: [], failures: [], unplaced: [], unfollowed: [], finished: true };
}

export function totalOf(all: Counts[]): Counts {
  return Object.fromEntries(COUNTED.map((name) => [name, sumOf(all, (counts) => counts[name])])) as Counts;
}
