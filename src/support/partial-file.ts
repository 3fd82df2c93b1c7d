import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { systemCode } from "./errors.ts";

/** Where this process writes a file until it is whole. Clears what killed processes left there, which can be large. */
export function partialPath(path: string): string {
  const folder = dirname(path);
  const name = basename(path);
  for (const other of existsSync(folder) ? readdirSync(folder) : []) {
    const pid = other.startsWith(name) && /^\.(\d+)\.part(?:-journal)?$/.exec(other.slice(name.length))?.[1];
    if (pid && hasEnded(Number(pid))) rmSync(join(folder, other), { force: true });
  }
  return `${path}.${process.pid}.part`;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "ESRCH";
  }
}
