import { STDOUT } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import type { Param } from "../tools/definition/params.ts";
import { type Command, commandGroups, firstWordOf, flagName, flagsOf, GLOBAL_FLAGS } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { terminalOf } from "./terminal.ts";
import { Sheet } from "./text/sheet.ts";

const ENVIRONMENT = [
  ["HOUKI_NTA_DB_PATH", "DB のファイル（既定は ~/.local/share/houki-nta/nta.db）"],
  ["HOUKI_NTA_BASE_URL", "国税庁サイトの代わりに使うアドレス"],
  ["HOUKI_NTA_FILES_DIR", "PDF を保存するフォルダー"],
  ["HOUKI_NTA_TIMEOUT", "サイトの応答を待つ秒数（既定は 30）"],
  ["HTTPS_PROXY", "プロキシのアドレス"],
  ["NODE_EXTRA_CA_CERTS", "プロキシの CA 証明書（PEM）のパス"],
];

export function generalHelp(): string {
  const sheet = new Sheet(terminalOf(STDOUT));
  sheet.line(`houki-nta v${VERSION}: 国税庁の通達・タックスアンサー・事例を手元で検索します。`);
  sheet.section("使い方").line("houki-nta <コマンド> [オプション]", 2);
  sheet
    .section("コマンド")
    .terms(
      [...commandGroups(COMMANDS).values()]
        .flat()
        .map(({ name, tool }) => [name === "search all" ? "search [all]" : name, tool.title]),
    );
  sheet
    .section("共通のオプション")
    .terms([...Object.entries(GLOBAL_FLAGS).map(flagRow), ["--version", "版を表示する"]]);
  sheet.section("環境変数").terms(ENVIRONMENT);
  addExamples(sheet, [
    "demo",
    "download tsutatsu tax-answer",
    "search 社員旅行は何泊まで経費？ --text",
    "get 所基通36-30 --text",
  ]);
  return sheet.line("").line("コマンドごとの説明は houki-nta <コマンド> --help で表示できます。").toString();
}

export function commandHelp(command: Command): string {
  const { name, tool, operands } = command;
  const sheet = new Sheet(terminalOf(STDOUT));
  const usage = tool.usage.replace(/<(\w+)(…?)>/g, (word, param: string, more: string) =>
    tool.params[param]?.required ? word : `[${param}${more}]`,
  );
  sheet.line(`${tool.title}。${inShellWords(tool.description)}`);
  sheet.section("使い方").line(`houki-nta ${usage} [オプション]`, 2);
  if (operands.length > 0) {
    sheet
      .section("引数")
      .terms(
        operands.map((param) => [
          param,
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

/** Descriptions are written for models, and name tools. */
function inShellWords(text: string): string {
  return text.replace(/nta_\w+/g, (tool) => COMMANDS.find((command) => command.tool.name === tool)?.name ?? tool);
}

function flagRow([param, spec]: [string, Param]): string[] {
  return [
    `--${flagName(param)}${{ boolean: "", string: " <値>", integer: " <数>", number: " <数>" }[spec.type]}`,
    describe(spec),
  ];
}

function describe({ description, values, minimum, maximum, default: usual }: Param): string {
  const facts = [
    values?.join("、"),
    maximum !== undefined && `${minimum}～${maximum}`,
    usual !== undefined && `既定は ${usual}`,
  ].filter(Boolean);
  return inShellWords(description) + (facts.length > 0 ? `（${facts.join("。")}）` : "");
}

// Not wrapped, so that they can be pasted.
function addExamples(sheet: Sheet, examples: string[]): void {
  sheet.section("例");
  for (const example of examples) sheet.raw(`  houki-nta ${example}`);
}
