import type { ShellNames } from "../support/audience.ts";
import { type Command, flagName, flagsOf } from "./command.ts";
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

export function shellNames(command: Command): ShellNames {
  const { operands, tool } = command;
  return {
    command: commandOfTool,
    argument(param) {
      if (operands.includes(param) || param === tool.fileFills) return `<${operandName(param)}>`;
      if (param.startsWith("HOUKI_NTA_")) return param;
      // A part of an operand, such as the clause's number in a citation, is no flag.
      return param in flagsOf(command) || param.includes("-") ? `--${flagName(param)}` : operandName(param);
    },
  };
}
