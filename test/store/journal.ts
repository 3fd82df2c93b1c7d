import { expect } from "bun:test";
import { existsSync } from "node:fs";

/** Leaves the DB as a writer does that dies halfway through a commit. */
export function leaveJournal(dbPath) {
  const script = `new (require("bun:sqlite").Database)(process.argv[1]).run(
    "PRAGMA cache_size = 1; BEGIN; DELETE FROM contents; DELETE FROM documents; INSERT INTO meta VALUES ('x', zeroblob(1e6))");
    process.kill(process.pid, "SIGKILL")`;
  Bun.spawnSync([process.execPath, "-e", script, dbPath]);
  expect(existsSync(`${dbPath}-journal`)).toBe(true);
}
