import type { ShellNames } from "../support/audience.ts";
import { type Command, flagName } from "./command.ts";
import { COMMANDS } from "./commands.ts";

/** What the help and the errors call an operand, by its parameter. */
const OPERAND_LABELS: Record<string, string> = {
  keyword: "検索語",
  citation: "引用",
  place: "場所",
  kind: "種別",
  docType: "種別",
  docId: "文書ID",
  id: "文書ID",
  no: "番号",
  name: "通達名",
  clause: "条項番号",
  topic: "税目",
  category: "分類",
  abbr: "略称",
  file: "ファイル",
  text: "下書き",
  shell: "シェル",
  client: "クライアント",
};

export function operandName(param: string): string {
  return OPERAND_LABELS[param] ?? flagName(param);
}

/** `search all` is what a bare `search` means. */
export function typedName({ name }: Command): string {
  return name.replace(/ all$/, "");
}

export function commandOfTool(name: string): string {
  const command = COMMANDS.find((each) => each.tool.name === name);
  return `houki-nta ${command ? typedName(command) : name}`;
}

export function shellNames({ operands, tool }: Command): ShellNames {
  return {
    command: commandOfTool,
    argument: (param) =>
      operands.includes(param) || param === tool.fileFills ? `<${operandName(param)}>` : `--${flagName(param)}`,
  };
}
