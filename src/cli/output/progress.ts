import type { Progress } from "../../crawl/report.ts";
import { withCommas } from "../../japanese/numerals.ts";
import { STDERR, write } from "../../support/stdio.ts";
import type { Context } from "../../tools/definition/tool.ts";
import { log } from "./log.ts";
import { terminalOf } from "./terminal.ts";

const CLEAR_LINE = "\r\x1b[K";
const REDRAW_MS = 100;
const LOG_MS = 10_000;
const BAR_WIDTH = 20;
const NARROWEST_WITH_BAR = 70;
const PAGES_BEFORE_ESTIMATE = 3;

/** Shows a download's progress on stderr, and on Ctrl-C keeps what has been fetched. */
export function watchDownload(): { observer: Context["observer"]; stop(): void } {
  const terminal = terminalOf(STDERR);
  const canRedraw = terminal.isTty && process.env.TERM !== "dumb";
  const aborter = new AbortController();
  let start: (Progress & { at: number }) | undefined;
  let shown: { at: number; hasTotal?: boolean } = { at: 0 };

  function onProgress(progress: Progress): void {
    const { label, done, total, requests } = progress;
    const at = performance.now();
    const hasTotal = total > 0;
    // Pages that a resumed run skips cost no time, and must not count towards the pace.
    if (hasTotal && (!start || requests === start.requests)) start = { ...progress, at };
    const heading = hasTotal ? label : "目次と索引を読んでいます";
    if (at - shown.at < (canRedraw ? REDRAW_MS : LOG_MS) && hasTotal === shown.hasTotal) return;
    shown = { at, hasTotal };
    const pace =
      start && done - start.done >= PAGES_BEFORE_ESTIMATE ? (at - start.at) / (done - start.done) : undefined;
    const remaining = pace === undefined ? "" : ` 残り${duration(pace * (total - done))}`;
    const figures = hasTotal ? `${withCommas(done)}/${withCommas(total)}${remaining}  ` : "";
    if (!canRedraw) {
      log("info", figures + heading);
      return;
    }
    const filled = Math.round((BAR_WIDTH * done) / (total || 1));
    const bar =
      hasTotal && terminal.width() >= NARROWEST_WITH_BAR
        ? `[${"#".repeat(filled)}${"-".repeat(BAR_WIDTH - filled)}] `
        : "";
    write(STDERR, CLEAR_LINE + Bun.sliceAnsi(bar + figures + heading, 0, terminal.width() - 2));
  }

  function onWait(reason: string, seconds: number): void {
    if (canRedraw) write(STDERR, CLEAR_LINE);
    log("warn", `${reason}。${Math.ceil(seconds)} 秒後にやり直します`);
  }

  function onSignal(signal: "SIGINT" | "SIGTERM"): void {
    aborter.abort();
    stop();
    log("info", "中断しました。同じコマンドで続きから再開できます。");
    process.kill(process.pid, signal);
  }

  function stop(): void {
    if (canRedraw) write(STDERR, CLEAR_LINE);
    process.off("SIGINT", onSignal).off("SIGTERM", onSignal);
  }

  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  return { observer: { onProgress, onWait, signal: aborter.signal }, stop };
}

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return seconds < 90 ? ` ${seconds} 秒` : `約 ${Math.round(seconds / 60)} 分`;
}
