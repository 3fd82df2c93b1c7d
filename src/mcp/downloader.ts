import { giveUp, isAttended, mayResume } from "../library/background/job.ts";
import type { Library } from "../library/library.ts";
import { jobOf } from "../store/download-job.ts";
import { isLocked } from "../store/lock.ts";
import { causeOf } from "../support/errors.ts";
import { DOWNLOADER_ARGUMENT } from "./downloader-argument.ts";

const LOOK_AGAIN_MS = 2_000;
const MOST_CRASHES = 3;

/** Keeps a process at work on the DB's open job while this server runs. A crawl here would hold up every search. */
export class Downloader {
  /** Set while a process is on its way. A call waits for it, or it would report the job as paused. */
  starting?: Promise<void>;
  private crashes = 0;

  constructor(private readonly library: Library) {}

  /** Resumes now, and later takes over from a server or a terminal that has let go of the DB. */
  watch(): void {
    const look = (): void => {
      if (this.crashes >= MOST_CRASHES) return;
      this.attend().catch((error: unknown) => {
        this.crashes++;
        this.library.options.warn?.(`取得を再開できません（${causeOf(error)}）`);
      });
    };
    look();
    setInterval(look, LOOK_AGAIN_MS).unref();
  }

  /** Starts a process if the job needs one, and resolves when that has the DB or has ended. */
  async attend(): Promise<void> {
    const { path } = this.library.location;
    const job = jobOf(path);
    if (!this.starting && job && mayResume(job, this.library) && !isAttended(path) && !isLocked(path))
      this.starting = this.start(path).finally(() => {
        this.starting = undefined;
      });
    await this.starting;
  }

  private async start(path: string): Promise<void> {
    const entry = Bun.isStandaloneExecutable ? [] : [Bun.main];
    const child = Bun.spawn([process.execPath, ...entry, DOWNLOADER_ARGUMENT, path], {
      // Without this, it would lack the variables that were set after our own start.
      env: process.env,
      stdin: "pipe",
      stderr: "ignore",
      windowsHide: true,
    });
    child.exited
      .then((code) => {
        // Held until now, because the process ends when this pipe is closed or collected.
        child.stdin.end();
        this.crashes = code === 0 ? 0 : this.crashes + 1;
        if (this.crashes >= MOST_CRASHES)
          giveUp(path, `取得のプロセスが ${this.crashes} 回続けて異常終了しました（${child.signalCode ?? code}）`);
      })
      .catch(() => {});
    await child.stdout.getReader().read();
  }
}
