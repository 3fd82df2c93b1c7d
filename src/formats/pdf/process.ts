import { LIMITS } from "../../support/limits.ts";
import { extract } from "./extract.ts";

// pdf.js does not yield while it unpacks or parses, so another thread watches the memory. That thread also ends this
// process if the one that started it has gone.
const WATCHDOG = `setInterval(() => {
  if (process.memoryUsage.rss() > ${LIMITS.pdfMemoryBytes} || process.ppid !== ${process.ppid})
    process.kill(process.pid, "SIGKILL");
}, 10)`;

/** The reading process: a PDF on standard input, and its pages as JSON on standard output. */
export async function runReader(): Promise<number> {
  new Worker(URL.createObjectURL(new Blob([WATCHDOG])), { smol: true });
  await Bun.write(Bun.stdout, JSON.stringify(await extract(await Bun.stdin.bytes())));
  return 0;
}

if (import.meta.main) process.exit(await runReader());
