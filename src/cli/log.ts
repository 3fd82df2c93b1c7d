import { createConsola } from "consola/core";
import { withoutControls } from "../japanese/fold.ts";
import { STDERR, write } from "../support/stdio.ts";
import { painter, terminalOf } from "./terminal.ts";

const terminal = terminalOf(STDERR);
const paint = painter(terminal);
const LABELS: Record<string, string> = { warn: paint("yellow", "注意: "), success: paint("green", "完了: ") };

export const CLEAR_LINE = "\r\x1b[K";
export const canRedraw = terminal.isTty && process.env.TERM !== "dumb";

/** Everything goes to stderr, because stdout belongs to the result. */
export const log = createConsola({
  level: 3,
  throttle: 0,
  reporters: [
    {
      log: ({ type, args }) =>
        write(STDERR, `${canRedraw ? CLEAR_LINE : ""}${LABELS[type] ?? ""}${withoutControls(args.join(" "))}\n`),
    },
  ],
});
