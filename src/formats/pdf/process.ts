import { LIMITS } from "../../support/limits.ts";
import { extract } from "./extract.ts";

// pdf.js does not yield while it unpacks or parses, so another thread watches the memory. That thread also ends this
// process if the one that started it has gone, which can be before this one is up. Windows keeps a dead parent's id, so
// the thread asks after it too.
const PARENT = Number(process.argv.at(-1));
const WATCHDOG = `setInterval(() => {
  try {
    process.kill(${PARENT}, 0);
    if (process.ppid === ${PARENT} && process.memoryUsage.rss() <= ${LIMITS.pdfMemoryBytes}) return;
  } catch {}
  process.kill(process.pid, "SIGKILL");
}, 10)`;

/** The reading process: its parent's id as an argument, a PDF on stdin, and its pages as JSON on stdout. */
export async function runPdfProcess(): Promise<number> {
  new Worker(URL.createObjectURL(new Blob([WATCHDOG])), { smol: true });
  await Bun.write(Bun.stdout, JSON.stringify(await extract(await Bun.stdin.bytes())));
  return 0;
}

if (import.meta.main) process.exit(await runPdfProcess());
