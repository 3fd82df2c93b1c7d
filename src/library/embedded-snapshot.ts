import { existsSync, linkSync, readFileSync, renameSync, rmSync } from "node:fs";
import { openOrCreateStore } from "../store/open.ts";
import { readSnapshot } from "../store/snapshot/file.ts";
import { mergeSnapshot } from "../store/snapshot/merge.ts";
import { writeDocuments } from "../store/writer.ts";
import { writeWhole } from "../support/whole-file.ts";

/** Makes a DB from the snapshot in the executable. A DB that appears at the path meanwhile is never replaced. */
export function unpack(snapshotPath: string, dbPath: string): void {
  const fill = (partial: string): void => {
    const store = openOrCreateStore(partial);
    try {
      const snapshot = readSnapshot(readFileSync(snapshotPath));
      writeDocuments(store, (writer) => mergeSnapshot(writer, snapshot));
      // If an earlier release made it, opening the DB then reads its pages again.
      store.setMeta("readerVersion", String(snapshot.header.readerVersion));
    } finally {
      store.close();
    }
  };
  writeWhole(dbPath, fill, publishIfAbsent);
}

function publishIfAbsent(partial: string, dbPath: string): void {
  // SQLite would apply the journal of a DB that was killed and then removed to this one.
  for (const end of existsSync(dbPath) ? [] : ["-journal", "-wal", "-shm"]) rmSync(dbPath + end, { force: true });
  try {
    linkSync(partial, dbPath);
  } catch {
    // Either another process was first, or the file system has no hard links.
    if (!existsSync(dbPath)) renameSync(partial, dbPath);
  }
}
