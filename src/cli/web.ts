import type { Library } from "../library/library.ts";
import { interruption } from "../support/process.ts";
import { STDOUT, write } from "../support/stdio.ts";
import { startReader } from "../web/server.ts";
import { log } from "./output/log.ts";

/** Serves the reader until Ctrl-C. Its address is all that goes to stdout, so that a script can read it. */
export async function runReader(library: Library, port: number): Promise<number> {
  const reader = startReader(library, port);
  const ended = interruption();
  write(STDOUT, `${reader.url}\n`);
  log("info", "上のアドレスをブラウザーで開いてください。このコンピューターからだけ使えます。Ctrl-C で終了します。");
  await ended;
  await reader.stop();
  return 0;
}
