import { closeSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { systemCode } from "./errors.ts";

/** The endings of the files that SQLite keeps beside a DB while it writes. */
export const JOURNALS = ["-journal", "-wal", "-shm"];

/** A file that appears whole or not at all. It is written under another name, and moved when it is complete. */
export class WholeFile {
  readonly partial: string;

  constructor(private readonly path: string) {
    clearLeftovers(path);
    this.partial = `${path}.${process.pid}.part`;
  }

  publish(move: (partial: string, path: string) => void = renameSync): void {
    const file = openSync(this.partial, "r+");
    try {
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    move(this.partial, this.path);
  }

  [Symbol.dispose](): void {
    for (const end of ["", ...JOURNALS]) rmSync(this.partial + end, { force: true });
  }
}

export function writeWhole(path: string, fill: (partial: string) => void): void {
  using file = new WholeFile(path);
  fill(file.partial);
  file.publish();
}

/** What killed processes left can be large. */
function clearLeftovers(path: string): void {
  const folder = dirname(path);
  const name = basename(path);
  for (const other of existsSync(folder) ? readdirSync(folder) : []) {
    const pid = other.startsWith(name) && /^\.(\d+)\.part(?:-\w+)?$/.exec(other.slice(name.length))?.[1];
    if (pid && hasEnded(Number(pid))) rmSync(join(folder, other), { force: true });
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "ESRCH";
  }
}
