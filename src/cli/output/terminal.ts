import { isatty } from "node:tty";
import { STDOUT } from "../../support/stdio.ts";

export interface Terminal {
  isTty: boolean;
  hasColor: boolean;
  /** In columns. Text in a pipe is not wrapped. */
  width(): number;
  /** In lines. */
  height(): number;
}

export function terminalOf(descriptor: number): Terminal {
  const stream = (): NodeJS.WriteStream => (descriptor === STDOUT ? process.stdout : process.stderr);
  const isTty = isatty(descriptor);
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env;
  const isForced = Boolean(FORCE_COLOR) && FORCE_COLOR !== "0";
  return {
    isTty,
    hasColor: !NO_COLOR && (isForced || (isTty && TERM !== "dumb")),
    width: () =>
      Math.max(20, (isTty && stream().columns) || Number(COLUMNS) || (isTty ? 80 : Number.POSITIVE_INFINITY)),
    height: () => (isTty ? stream().rows || 24 : Number.POSITIVE_INFINITY),
  };
}

const CODES = {
  bold: "1",
  dim: "2",
  red: "31",
  green: "32",
  yellow: "33",
  blue: "34",
  cyan: "36",
  match: "1;31",
  removed: "31;9",
  added: "32;4",
};

export type Paint = (style: keyof typeof CODES, text: string) => string;

export function painter({ hasColor }: Terminal): Paint {
  return (style, text) =>
    hasColor && text ? text.replace(/[^\n]+/g, (line) => `\x1b[${CODES[style]}m${line}\x1b[0m`) : text;
}
