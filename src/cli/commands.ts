import { changes } from "../tools/changes.ts";
import { citedBy } from "../tools/cited-by.ts";
import type { Params } from "../tools/definition/params.ts";
import type { Tool } from "../tools/definition/tool.ts";
import { doctor } from "../tools/doctor.ts";
import { download } from "../tools/download.ts";
import { getAnything } from "../tools/get.ts";
import { history } from "../tools/history.ts";
import { list } from "../tools/list.ts";
import { mcpConfig } from "../tools/mcp-config.ts";
import { getBunshokaitou, getJimuUnei, getKaisei } from "../tools/per-kind/get-documents.ts";
import { getQa } from "../tools/per-kind/get-qa.ts";
import { getTaxAnswer } from "../tools/per-kind/get-tax-answer.ts";
import { getTsutatsu } from "../tools/per-kind/get-tsutatsu.ts";
import { inspectPdf } from "../tools/per-kind/inspect-pdf.ts";
import { resolveAbbreviation } from "../tools/per-kind/resolve-abbreviation.ts";
import {
  searchBunshokaitou,
  searchJimuUnei,
  searchKaisei,
  searchQa,
  searchTaxAnswer,
} from "../tools/per-kind/search-documents.ts";
import { searchTsutatsu } from "../tools/per-kind/search-tsutatsu.ts";
import { searchAll } from "../tools/search-all.ts";
import { exportSnapshot, importSnapshot } from "../tools/snapshots.ts";
import { status } from "../tools/status.ts";
import { verifyCitations } from "../tools/verify-citations.ts";

export interface Command {
  /** The words after `houki-nta`. */
  name: string;
  /** Absent from `run` for the commands that `main` carries out itself. */
  tool: Pick<Tool, "title" | "description" | "params"> & Partial<Tool>;
  /** The parameters that the remaining words fill. The last takes all that are left if `joinsWords` is set. */
  operands: string[];
  joinsWords?: boolean;
  /** Flags that the shell handles, beside the tool's own. */
  extras?: Params;
  examples: string[];
}

export const GLOBAL_FLAGS = {
  text: { type: "boolean", description: "JSON ではなく、読むための表示にする" },
  dbPath: { type: "string", description: "DB のファイル（HOUKI_NTA_DB_PATH より優先）" },
  baseUrl: { type: "string", description: "国税庁サイトの代わりに使うアドレス（HOUKI_NTA_BASE_URL より優先）" },
  help: { type: "boolean", description: "使い方を表示する" },
} as const satisfies Params;

const encoding = {
  type: "string",
  description: "入力の文字コード（shift_jis など）。既定は UTF-8 で、BOM があればそれに従う",
} as const;
const BATCH: Params = {
  batch: { type: "boolean", description: "標準入力から 1 行 1 件で検索し、1 行ずつ JSON を出す" },
  encoding,
};

function command(name: string, tool: Command["tool"], operands: string, ...examples: string[]): Command {
  const joinsWords = operands.endsWith("…");
  return { name, tool, operands: operands.replace("…", "").split(" ").filter(Boolean), joinsWords, examples };
}

function search(kind: string, tool: Tool, ...examples: string[]): Command {
  return { ...command(`search ${kind}`, tool, "keyword…", ...examples), extras: BATCH };
}

const shell = { type: "string", required: true, values: ["bash", "zsh", "fish"], description: "シェル" } as const;

export const COMMANDS: Command[] = [
  search(
    "all",
    searchAll,
    "search 社員旅行は何泊まで経費？ --text",
    "search all 役員報酬 --kind tsutatsu,qa --tax hojin",
  ),
  search("tsutatsu", searchTsutatsu, "search tsutatsu 役員 退職給与 --limit 5", "search tsutatsu 社宅 --book 所基通"),
  search("tax-answer", searchTaxAnswer, "search tax-answer 医療費控除"),
  search("qa", searchQa, "search qa ゴルフ会員権 --topic shohi"),
  search("bunshokaitou", searchBunshokaitou, "search bunshokaitou 給付金 --taxonomy shotoku"),
  search("jimu-unei", searchJimuUnei, "search jimu-unei 重加算税"),
  search("kaisei", searchKaisei, "search kaisei 消費税 --has-pdf"),
  command("get", getAnything, "citation…", "get 所基通36-30 --text", "get No.1120", "get '法人税基本通達9-2-32(1)'"),
  command("get tsutatsu", getTsutatsu, "name clause…", "get tsutatsu 法基通 9-2-32"),
  command("get tax-answer", getTaxAnswer, "no", "get tax-answer 1120"),
  command("get qa", getQa, "topic category id", "get qa shohi/02/19"),
  command("get bunshokaitou", getBunshokaitou, "docId", "get bunshokaitou shotoku/250416"),
  command("get jimu-unei", getJimuUnei, "docId", "get jimu-unei shotoku/shinkoku/170331"),
  command("get kaisei", getKaisei, "docId", "get kaisei shohi/0026003-067"),
  command("cited-by", citedBy, "citation…", "cited-by 所基通36-30", "cited-by 法法34 --kind tsutatsu"),
  {
    ...command("verify", verifyCitations, "file", "verify memo.txt --text", "verify < memo.txt"),
    extras: { encoding },
  },
  command("changes", changes, "", "changes --since 2026-04-01", "changes --since 令和8年4月1日 --kind tsutatsu --text"),
  command("history", history, "citation…", "history 所基通36-30"),
  command("pdf", inspectPdf, "docType docId", "pdf kaisei shohi/0026003-067"),
  command("resolve", resolveAbbreviation, "abbr", "resolve 消基通"),
  command(
    "download",
    download,
    "kind…",
    "download tsutatsu tax-answer",
    "download tsutatsu --book 評基通",
    "download qa --topic shohi",
  ),
  command("list", list, "kind", "list tax-answer", "list tsutatsu --book 相基通"),
  command("status", status, "", "status --text"),
  command("export", exportSnapshot, "file", "export nta.snapshot"),
  command("import", importSnapshot, "file", "import nta.snapshot"),
  command("doctor", doctor, "", "doctor --text"),
  command(
    "serve",
    {
      title: "MCP サーバーを stdio で起動する",
      description: "標準入力が閉じると、処理中の呼び出しに答えてから終了します。",
      params: {},
    },
    "",
    "serve",
  ),
  command("mcp-config", mcpConfig, "client", "mcp-config", "mcp-config claude-desktop"),
  command(
    "completions",
    {
      title: "シェルの補完スクリプトを出力する",
      description: "シェルの起動ファイルから読み込んでください。",
      params: { shell },
    },
    "shell",
    "completions bash",
  ),
  command(
    "demo",
    { title: "見本の文書で動きを試す", description: "通信せず、あなたの DB にも触れません。", params: {} },
    "",
    "demo",
  ),
];

/** The flags of a command: its tool's parameters that are not operands, its own, and the global ones. */
export function flagsOf({ name, tool, operands, extras }: Command): Params {
  const isFilled = (param: string): boolean => operands.includes(param) || (name === "verify" && param === "text");
  const own = Object.entries(tool.params).filter(([param]) => !isFilled(param));
  // The shell prints JSON unless asked otherwise.
  const params = own.map(([param, spec]) => [param, param === "format" ? { ...spec, default: "json" } : spec]);
  return { ...Object.fromEntries(params), ...extras, ...GLOBAL_FLAGS };
}

export function flagName(param: string): string {
  return param.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** `search` of `search qa`. */
export function firstWordOf(commandName: string): string {
  return commandName.replace(/ .*/, "");
}
