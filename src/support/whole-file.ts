import { closeSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { systemCode } from "./errors.ts";

/** Makes a file that appears whole or not at all: `fill` writes it under another name, and `publish` moves it. */
export function writeWhole(
  path: string,
  fill: (partial: string) => void,
  publish: (partial: string, path: string) => void = renameSync,
): void {
  clearLeftovers(path);
  const partial = `${path}.${process.pid}.part`;
  try {
    fill(partial);
    const file = openSync(partial, "r+");
    try {
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    publish(partial, path);
  } finally {
    for (const each of [partial, `${partial}-journal`]) rmSync(each, { force: true });
  }
}

/** What killed processes left can be large. */
function clearLeftovers(path: string): void {
  const folder = dirname(path);
  const name = basename(path);
  for (const other of existsSync(folder) ? readdirSync(folder) : []) {
    const pid = other.startsWith(name) && /^\.(\d+)\.part(?:-journal)?$/.exec(other.slice(name.length))?.[1];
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
