import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import { shellQuoted } from "../support/quoting.ts";
import { absolutePath } from "../support/user-files.ts";

export interface DbLocation {
  /** Absolute, or `:memory:`. */
  path: string;
  setting: "--db-path" | "HOUKI_NTA_DB_PATH" | "XDG_DATA_HOME" | "default";
}

export const IN_MEMORY = ":memory:";

export function locateDb(flag?: string): DbLocation {
  const { HOUKI_NTA_DB_PATH, XDG_DATA_HOME } = process.env;
  if (flag) return { path: absoluteDbPath(flag), setting: "--db-path" };
  if (HOUKI_NTA_DB_PATH) return { path: absoluteDbPath(HOUKI_NTA_DB_PATH), setting: "HOUKI_NTA_DB_PATH" };
  return { path: join(dataFolder(), "nta.db"), setting: XDG_DATA_HOME ? "XDG_DATA_HOME" : "default" };
}

/** Where PDFs and images are saved for the user. */
export function filesFolder(): string {
  return absolutePath(process.env.HOUKI_NTA_FILES_DIR || join(dataFolder(), "files"));
}

function dataFolder(): string {
  return resolve(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "houki-nta");
}

function absoluteDbPath(path: string): string {
  return path === IN_MEMORY ? path : absolutePath(path);
}

let home: string | undefined;

/** A path as responses show it, with the home folder as `~`. */
export function shownPath(path: string): string {
  home ??= resolve(homedir()) + sep;
  return path.startsWith(home) ? `~${sep}${path.slice(home.length)}` : path;
}

/** A command that reaches this DB when pasted into the platform's shell, whatever that shell's environment. */
export function commandFor({ path, setting }: DbLocation, words: string, platform = process.platform): string {
  if (setting === "default") return `houki-nta ${words}`;
  // Windows cannot set a variable for one command. We expand the ~ ourselves.
  if (platform === "win32") return `houki-nta ${words} --db-path=${shellQuoted(shownPath(path), platform)}`;
  if (setting === "--db-path") return `houki-nta ${words} --db-path=${quotedPath(path)}`;
  return `${setting}=${quotedPath(setting === "XDG_DATA_HOME" ? resolve(path, "../..") : path)} houki-nta ${words}`;
}

function quotedPath(path: string): string {
  const shown = shownPath(path);
  return shown === path ? shellQuoted(path) : `"$HOME"${shellQuoted(shown.slice(1))}`;
}
