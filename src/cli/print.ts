import { STDOUT, safeJson, write } from "../support/stdio.ts";
import type { ErrorResponse } from "../tools/definition/tool.ts";
import { log } from "./log.ts";
import { painter, terminalOf } from "./terminal.ts";

/** Coloured and indented on a terminal, and one plain line in a pipe. */
export function printJson(value: unknown): void {
  const terminal = terminalOf(STDOUT);
  if (!terminal.isTty) {
    write(STDOUT, `${safeJson(value)}\n`);
    return;
  }
  const paint = painter(terminal);
  const colored = safeJson(value, 2).replace(
    /("(?:[^"\\]|\\.)*")(:?)|-?\d[\d.e+-]*|true|false|null/g,
    (token, text?: string, colon?: string) => {
      if (!text) return paint("yellow", token);
      return colon ? paint("blue", text) + colon : paint("green", text);
    },
  );
  write(STDOUT, `${colored}\n`);
}

export function printErrorText({ error, hint, available_clauses: nearby }: ErrorResponse): void {
  const numbers = Array.isArray(nearby) && nearby.length > 0 && `近い番号: ${nearby.join(" ")}`;
  log("error", [error, hint, numbers].filter(Boolean).join("\n"));
}
