import sizes from "../../../data/download-sizes.json";
import type { Collection } from "../../model/kind.ts";
import { collectionsByIds, kindNamed } from "../../sources/index.ts";
import type { DownloadJob } from "../../store/download-job.ts";
import { entriesChecked } from "../../store/download-progress.ts";
import type { Store } from "../../store/store.ts";
import { sumOf } from "../../support/arrays.ts";
import { isDownloadedAfter } from "./job.ts";

/** The usual number of requests for one collection: by its id, or else by its kind. */
const SIZES: Record<"collections" | "kinds", Record<string, number | undefined>> = sizes;
const UNKNOWN_SIZE = 50;

export function expectedRequests({ id, kind, holdsAttachments }: Collection, job: DownloadJob): number {
  if (holdsAttachments && job.attachmentsOf.length === 0) return 0;
  return SIZES.collections[id] ?? SIZES.kinds[kind] ?? UNKNOWN_SIZE;
}

export interface Estimate {
  /** Below 100 while anything is left. */
  percent: number;
  requests: number;
  /** Sites are read at the same time, so this is the slowest one's, at its declared pace. */
  seconds: number;
  /** The collection that each site is at. */
  current: Collection[];
}

/** What is left of a job, going by the pages that the DB has, so it holds whichever process asks. */
export function estimateOf(store: Store, job: DownloadJob): Estimate {
  const parts = collectionsByIds(job.collections).map((collection) => {
    const { listed, checked } = entriesChecked(store, collection, job.since);
    const size = Math.max(listed, expectedRequests(collection, job));
    const isDone = job.done.includes(collection.id) || isDownloadedAfter(store, collection.id, job.since);
    const left = isDone ? 0 : size * (1 - checked / (listed || 1));
    return { collection, size, left };
  });
  const ahead = parts.filter(({ collection, left }) => left > 0 && !job.unreached.includes(collection.id));
  const sites = [...Map.groupBy(ahead, ({ collection }) => kindNamed(collection.kind).site)];
  const leftOf = (some: typeof parts): number => sumOf(some, ({ left }) => left);
  return {
    percent: Math.min(99, Math.floor(100 * (1 - leftOf(parts) / (sumOf(parts, ({ size }) => size) || 1)))),
    requests: Math.ceil(leftOf(ahead)),
    seconds: Math.ceil(Math.max(1, ...sites.map(([{ rate }, own]) => leftOf(own) / rate))),
    current: sites.flatMap(([, [first]]) => first?.collection ?? []),
  };
}
