import { existsSync, linkSync, readFileSync, renameSync, rmSync } from "node:fs";
import { openOrCreateStore } from "../../store/open.ts";
import { readSnapshot } from "../../store/snapshot/file.ts";
import { mergeSnapshot } from "../../store/snapshot/merge.ts";
import { JOURNALS, WholeFile } from "../../support/whole-file.ts";

/** Makes a DB from the snapshot in the executable. A DB that appears at the path meanwhile is never replaced. */
export async function unpack(snapshotPath: string, dbPath: string): Promise<void> {
  using file = new WholeFile(dbPath);
  const store = openOrCreateStore(file.partial);
  try {
    const snapshot = readSnapshot(readFileSync(snapshotPath));
    await mergeSnapshot(store, snapshot);
    // If an earlier release made it, opening the DB then reads its pages again.
    store.setMeta("readerVersion", String(snapshot.header.readerVersion));
  } finally {
    store.close();
  }
  file.publish(publishIfAbsent);
}

function publishIfAbsent(partial: string, dbPath: string): void {
  // SQLite would apply the journal of a DB that was killed and then removed to this one.
  for (const end of existsSync(dbPath) ? [] : JOURNALS) rmSync(dbPath + end, { force: true });
  try {
    linkSync(partial, dbPath);
  } catch {
    // Either another process was first, or the file system has no hard links.
    if (!existsSync(dbPath)) renameSync(partial, dbPath);
  }
}
