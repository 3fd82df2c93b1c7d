import type { Params } from "../tools/definition/params.ts";
import type { Tool } from "../tools/definition/tool.ts";

/** An operation as the shell sees it. */
export interface Command {
  /** The words after `houki-nta`. */
  name: string;
  tool: Tool;
  /** The parameters that the remaining words fill. */
  operands: string[];
}

export const GLOBAL_FLAGS = {
  text: { type: "boolean", description: "JSON ではなく、読むための表示にする" },
  json: { type: "boolean", description: "HOUKI_NTA_OUTPUT=text のときも JSON にする" },
  dbPath: { type: "string", description: "DB のファイル（HOUKI_NTA_DB_PATH より優先）" },
  baseUrl: { type: "string", description: "国税庁サイトの代わり（HOUKI_NTA_BASE_URL より優先）" },
  help: { type: "boolean", description: "使い方を表示する" },
} as const satisfies Params;

const batch = { type: "boolean", description: "標準入力から 1 行 1 件で検索し、1 行ずつ JSON を出す" } as const;
const allowUnchecked = {
  type: "boolean",
  description: "確認できない引用があっても、誤りが無ければ終了コードを 0 にする",
} as const;
const encoding = {
  type: "string",
  description: "入力の文字コード（shift_jis など）。既定は UTF-8 で、BOM があればそれに従う",
} as const;

export function commandOf(tool: Tool): Command {
  const [name = "", ...operands] = tool.usage.split("<");
  return { name: name.trim(), tool, operands: operands.map((operand) => operand.replace(/…?>.*/, "")) };
}

/** The flags of a command: its tool's parameters that are not operands, those of its input, and the global ones. */
export function flagsOf({ tool, operands }: Command): Params {
  const own = Object.entries(tool.params).filter(([param]) => !operands.includes(param) && param !== tool.fileFills);
  // The shell prints JSON unless asked otherwise.
  const params = own.map(([param, spec]) => [param, param === "format" ? { ...spec, default: "json" } : spec]);
  const ofInput = operands.includes("keyword") ? { batch, encoding } : tool.fileFills && { encoding, allowUnchecked };
  return { ...Object.fromEntries(params), ...ofInput, ...GLOBAL_FLAGS };
}

export function flagName(param: string): string {
  return param.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** `search` of `search qa`. */
export function firstWordOf(commandName: string): string {
  return commandName.replace(/ .*/, "");
}

/** The commands by their first word. */
export function commandGroups(commands: Command[]): Map<string, Command[]> {
  return Map.groupBy(commands, ({ name }) => firstWordOf(name));
}
