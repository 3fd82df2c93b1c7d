import { withoutControls } from "../../japanese/fold.ts";
import { createLog } from "../../support/log.ts";
import { STDERR } from "../../support/stdio.ts";
import { painter, terminalOf } from "./terminal.ts";

export const log = createLog((level, message) => {
  const paint = painter(terminalOf(STDERR));
  const label = { info: "", warn: paint("yellow", "注意: "), error: `${paint("red", "エラー:")} ` }[level];
  return label + withoutControls(message);
});
