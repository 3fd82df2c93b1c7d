import { sumOf } from "../../support/arrays.ts";
import { STDOUT, write } from "../../support/stdio.ts";
import { terminalOf } from "./terminal.ts";

/** Prints text, through the pager if it goes to a terminal and is longer than the screen. */
export async function printPaged(text: string): Promise<void> {
  const pager = isLongerThanScreen(text) ? pagerCommand() : undefined;
  if (!pager || !(await showsIn(pager, text))) write(STDOUT, text);
}

function isLongerThanScreen(text: string): boolean {
  const terminal = terminalOf(STDOUT);
  if (!terminal.isTty) return false;
  const [width, height] = [terminal.width(), terminal.height()];
  // The text ends with a line break, and the line after it is the prompt's.
  return sumOf(text.split("\n", height + 1), (line) => Math.ceil(Bun.stringWidth(line) / width) || 1) > height;
}

function pagerCommand(): string | undefined {
  const { PAGER, TERM } = process.env;
  if (PAGER !== undefined) return PAGER.trim();
  return TERM !== "dumb" && Bun.which("less") ? "less" : undefined;
}

/** False if the pager could not be run or failed, so that the text may not have been seen. */
async function showsIn(pager: string, text: string): Promise<boolean> {
  const { spawnSync } = await import("node:child_process");
  // Without -R less spells the colours out, and under a C locale Japanese too.
  const env = { LESSCHARSET: "utf-8", ...process.env, LESS: `-R ${process.env.LESS ?? "-FX"}` };
  // Ctrl-C is the pager's to handle. If it ended us, the pager would be left fighting the shell for the terminal.
  process.on("SIGINT", () => {});
  const { status, signal } = spawnSync(pager, { shell: true, input: text, stdio: ["pipe", "inherit", "inherit"], env });
  return status === 0 || Boolean(signal);
}
