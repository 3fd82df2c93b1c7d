import { STDOUT } from "../../support/stdio.ts";
import { usageError } from "../usage-error.ts";
import { terminalOf } from "./terminal.ts";

/** Whether to print text for reading. The setting holds on a terminal only, so that it never breaks a script. */
export function wantsText({ text, json }: { text?: boolean; json?: boolean }): boolean {
  if (text && json) throw usageError("--text と --json は一緒に使えません", "どちらか一方にしてください。");
  if (text !== undefined || json) return text === true;
  const setting = process.env.HOUKI_NTA_OUTPUT ?? "";
  const output = setting.trim().toLowerCase() || "json";
  if (output !== "text" && output !== "json")
    throw usageError(
      `HOUKI_NTA_OUTPUT の値 "${setting.slice(0, 100)}" は使えません（text・json のどれかで指定してください）`,
      "text にすると、端末では --text が既定になります。",
    );
  return output === "text" && terminalOf(STDOUT).isTty;
}
