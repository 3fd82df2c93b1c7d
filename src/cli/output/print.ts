import { STDOUT, safeJson, write } from "../../support/stdio.ts";
import type { ErrorResponse } from "../../tools/definition/tool.ts";
import { log } from "./log.ts";
import { painter, terminalOf } from "./terminal.ts";

const SLICE = 2_000;
const MOST_LISTED = 50;
const GAP = `\0${Math.random()}`;

/** Coloured and indented on a terminal, and one plain line in a pipe. */
export function printJson(value: unknown): void {
  const terminal = terminalOf(STDOUT);
  if (!terminal.isTty) {
    for (const piece of jsonPieces(value)) write(STDOUT, piece);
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

/** One line of JSON. A very long list is made a slice at a time, since its text is many times its size in memory. */
function* jsonPieces(value: unknown): Generator<string> {
  const [name, list] =
    Object.entries(value ?? {}).find(([, field]) => Array.isArray(field) && field.length > SLICE) ?? [];
  if (name === undefined) return yield `${safeJson(value)}\n`;
  const [before, after] = safeJson({ ...(value as object), [name]: [GAP] }).split(safeJson(GAP));
  yield before as string;
  for (let at = 0; at < list.length; at += SLICE)
    yield (at > 0 ? "," : "") + safeJson(list.slice(at, at + SLICE)).slice(1, -1);
  yield `${after}\n`;
}

export function printErrorText({ error, hint, available_clauses, nearest, missing_pages }: ErrorResponse): void {
  const listed = (heading: string, items: unknown): string | false =>
    Array.isArray(items) && items.length > 0 && `${heading}: ${items.slice(0, MOST_LISTED).join(" ")}`;
  const lines = [
    error,
    hint,
    !hint?.includes("近い番号") && listed("近い番号", available_clauses ?? nearest),
    listed("リンク切れのページ", missing_pages),
  ];
  log("error", lines.filter(Boolean).join("\n"));
}
