import { bringUpToDate } from "../../crawl/reread.ts";
import { IN_MEMORY } from "../../store/location.ts";
import { openOrCreateStore } from "../../store/open.ts";
import { READER_VERSION } from "../../store/schema.ts";
import { snapshotOf } from "../../store/snapshot/dump.ts";
import type { Snapshot } from "../../store/snapshot/format.ts";
import { type MergeCounts, mergeSnapshot } from "../../store/snapshot/merge.ts";
import type { Store } from "../../store/store.ts";

/** Merges a snapshot of this release or an earlier one into a DB. */
export async function importInto(store: Store, snapshot: Snapshot): Promise<MergeCounts> {
  if (snapshot.header.readerVersion === READER_VERSION) return mergeSnapshot(store, snapshot);
  // Its pages are read again first, or an older release's reading of the same page would pass for another wording.
  const staging = openOrCreateStore(IN_MEMORY);
  try {
    await mergeSnapshot(staging, snapshot);
    staging.setMeta("readerVersion", String(snapshot.header.readerVersion));
    await bringUpToDate(staging);
    return await mergeSnapshot(store, snapshotOf(staging));
  } finally {
    staging.close();
  }
}
