import { writeSync } from "node:fs";
import { systemCode } from "./errors.ts";

// `process.stdout` takes longer to load than a search takes to run, and cuts a large write short on exit.

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** Writes all of a text before it returns. When the reader has gone, the process ends quietly. */
export function write(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(descriptor, bytes, at);
    } catch (error) {
      const code = systemCode(error);
      if (code === "EAGAIN") Bun.sleepSync(1);
      else if (descriptor === STDERR) return;
      else if (/^(?:EPIPE|ECONNRESET|EOF)$/.test(code)) process.exit(0);
      else throw error;
    }
  }
}

/** JSON in which no character can act on a terminal. `JSON.stringify` alone leaves the C1 controls and bidi marks. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The lines of stdin as they arrive. A line past the limit is dropped as it comes, and yields undefined. */
export async function* inputLines(
  mostCharacters: number,
  encodingOf = (_start: Uint8Array): string => "utf-8",
  lineEnd: RegExp | string = "\n",
): AsyncGenerator<string | undefined> {
  let decoder: TextDecoder | undefined;
  let pending: string | undefined = "";
  let isAfterCr = false;
  for await (const chunk of Bun.stdin.stream()) {
    decoder ??= new TextDecoder(encodingOf(chunk) as Bun.Encoding);
    const text = decoder.decode(chunk, { stream: true });
    // A CRLF can straddle two chunks, and is still one line end.
    const pieces: string[] = (isAfterCr ? text.replace(/^\n/, "") : text).split(lineEnd);
    if (text) isAfterCr = text.endsWith("\r") && pieces.at(-1) === "";
    for (const [index, piece] of pieces.entries()) {
      pending = pending === undefined || pending.length + piece.length > mostCharacters ? undefined : pending + piece;
      if (index === pieces.length - 1) break;
      yield pending;
      pending = "";
    }
  }
  if (pending !== "") yield pending;
}
