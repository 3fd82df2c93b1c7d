import { KINDS } from "../sources/index.ts";
import { STDOUT } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import type { Param } from "../tools/definition/params.ts";
import type { Tool } from "../tools/definition/tool.ts";
import { type Command, commandGroups, firstWordOf, flagName, flagsOf, GLOBAL_FLAGS } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { commandOfTool, operandName, typedName } from "./names.ts";
import { terminalOf } from "./output/terminal.ts";
import { Sheet } from "./text/sheet.ts";

const GROUPS: [group: Tool["group"], heading: string][] = [
  ["read", "探す・読む"],
  ["check", "確かめる"],
  ["load", "文書をそろえる"],
  [undefined, "そのほか"],
];

const ENVIRONMENT = [
  ["HOUKI_NTA_OUTPUT", "text にすると、端末では --text が既定になる"],
  ["PAGER", "長い表示に使うページャー（既定は less。空なら使わない）"],
  ["HOUKI_NTA_DB_PATH", "DB のファイル（既定は ~/.local/share/houki-nta/nta.db）"],
  ["HOUKI_NTA_FILES_DIR", "PDF と画像を保存するフォルダー"],
  ["HOUKI_NTA_TIMEOUT", "サイトの応答を待つ秒数（既定は 30）"],
  ["HTTPS_PROXY", "プロキシ。CA 証明書は NODE_EXTRA_CA_CERTS に"],
];

export function generalHelp(): string {
  const sheet = new Sheet(terminalOf(STDOUT));
  sheet.line(`houki-nta v${VERSION}: 税法の条文、通達、事例、裁決を手元で調べます。`);
  sheet.line("使い方: houki-nta <コマンド> [オプション]（説明は <コマンド> --help）");
  const commands = [...commandGroups(COMMANDS).values()].map(([general]) => general as Command);
  const { help: _, ...flags } = GLOBAL_FLAGS;
  const column = Math.max(...commands.map((command) => typedName(command).length));
  for (const [group, heading] of GROUPS) {
    const members = commands.filter(({ tool }) => tool.group === group);
    sheet.section(heading).terms(members.map((command) => [typedName(command).padEnd(column), command.tool.title]));
  }
  sheet.section("種別（search、get、list、download の後ろに付けて絞ります）");
  sheet.list(
    KINDS.map(({ name, label }) => `${sheet.paint("cyan", name)} ${label}`),
    2,
  );
  sheet.section("共通のオプション").terms([...Object.entries(flags).map(flagRow), ["--version", "版を表示する"]]);
  sheet.section("環境変数").terms(ENVIRONMENT);
  addExamples(sheet, [
    "download tsutatsu tax-answer",
    "search 社員旅行は何泊まで経費？ --text",
    "get 所基通36-30 --text",
  ]);
  return sheet.toString();
}

export function commandHelp(command: Command): string {
  const { name, tool, operands } = command;
  const sheet = new Sheet(terminalOf(STDOUT));
  const usage = tool.usage
    .replace(/^(\w+) all\b/, "$1")
    .replace(/<(\w+)(…?)>/g, (_, param: string, more: string) =>
      tool.params[param]?.required ? `<${operandName(param)}${more}>` : `[${operandName(param)}${more}]`,
    );
  sheet.line(sheet.paint("bold", tool.title)).line(tool.help ?? inShellWords(tool.description));
  sheet.section("使い方").line(`houki-nta ${usage} [オプション]`, 2);
  if (operands.length > 0) {
    sheet
      .section("引数")
      .terms(
        operands.map((param) => [
          operandName(param),
          describe(tool.params[param] ?? { type: "string", description: "省くと標準入力を読む" }),
        ]),
      );
  }
  sheet.section("オプション").terms(Object.entries(flagsOf(command)).map(flagRow));
  const [general, ...ofKinds] = commandGroups(COMMANDS).get(firstWordOf(name)) ?? [];
  if (command === general && ofKinds.length > 0)
    sheet.section("種別ごとのコマンド").terms(ofKinds.map((other) => [other.name, other.tool.title]));
  if (tool.examples.length > 0) addExamples(sheet, tool.examples);
  return sheet.toString();
}

/** A description that serves both models and people still names other tools as MCP does. */
function inShellWords(text: string): string {
  return text.replace(/nta_\w+/g, commandOfTool);
}

function flagRow([param, spec]: [string, Param]): string[] {
  return [
    `--${flagName(param)}${{ boolean: "", string: " <値>", integer: " <数>", number: " <数>" }[spec.type]}`,
    describe(spec),
  ];
}

function describe({ description, help, values, minimum, maximum, default: usual }: Param): string {
  const facts = [
    values?.join("、"),
    maximum !== undefined && `${minimum}～${maximum}`,
    usual !== undefined && `既定は ${usual}`,
  ].filter(Boolean);
  return (help ?? inShellWords(description)) + (facts.length > 0 ? `（${facts.join("。")}）` : "");
}

// Not wrapped, so that they can be pasted.
function addExamples(sheet: Sheet, examples: string[]): void {
  sheet.section("例");
  for (const example of examples) sheet.raw(`  houki-nta ${example}`);
}
