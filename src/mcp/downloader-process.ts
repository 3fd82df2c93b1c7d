import { giveUp } from "../library/background/job.ts";
import { runJob } from "../library/background/run.ts";
import { Library } from "../library/library.ts";
import { jobOf } from "../store/download-job.ts";
import { locateDb } from "../store/location.ts";
import { exclusively } from "../store/lock.ts";
import { STDOUT, write } from "../support/stdio.ts";
import { errorResponse } from "../tools/definition/tool.ts";

/**
 * The process of a background download. It writes a line once it has the DB, and ends when the job does or when its
 * standard input closes, which the system sees to however the server ends. The job then stays open for the next server.
 */
export async function runDownloader(dbPath: string): Promise<number> {
  const library = new Library({ location: locateDb(dbPath) });
  const aborter = new AbortController();
  const interruption = new Promise<void>((resolve) => {
    process.on("SIGINT", resolve).on("SIGTERM", resolve).on("SIGHUP", resolve);
    Bun.stdin.text().then(() => resolve());
  });
  const work = (): Promise<void> =>
    library.load(async (store) => {
      write(STDOUT, "\n");
      await Promise.race([runJob(store, dbPath, aborter.signal), interruption]);
      // Commits what has been fetched.
      aborter.abort();
    });
  try {
    if (jobOf(dbPath)?.state === "open") await exclusively(dbPath, work, "download-lock");
  } catch (error) {
    const { code, error: message } = errorResponse(library.explained(error));
    // Another process has the DB, and the job waits for it.
    if (code !== "DB_BUSY") giveUp(dbPath, message);
  }
  return 0;
}
