import type { ConsolaInstance } from "consola/core";
import { STDERR, write } from "./stdio.ts";

type Level = "info" | "warn" | "error";

export type Log = (level: Level, message: string, meta?: object) => void;

/** Logs through consola, in the given format. Everything goes to stderr, because stdout belongs to the result. */
export function createLog(format: (...entry: Parameters<Log>) => string): Log {
  let consola: ConsolaInstance | undefined;
  return (level, message, meta) => {
    // Loaded at the first entry, and with require so that the entry is out before the work that it announces.
    consola ??= (require("consola/core") as typeof import("consola/core")).createConsola({
      level: 3,
      throttle: 0,
      reporters: [{ log: ({ type, args }) => write(STDERR, `${format(type as Level, args[0], args[1])}\n`) }],
    });
    consola[level](message, meta);
  };
}
