import type { Kind } from "../model/kind.ts";
import { KINDS } from "../sources/index.ts";
import { format, tools } from "../tools/definition/shared-params.ts";
import { defineTool, type Tool } from "../tools/definition/tool.ts";
import { getAnything } from "../tools/get.ts";
import { TOOLS } from "../tools/index.ts";
import { searchAll } from "../tools/search-all.ts";
import { type Command, commandOf } from "./command.ts";

/** The commands that are about the program itself. One that does its own printing returns its exit code. */
const PROGRAM_TOOLS: Tool[] = [
  defineTool({
    name: "serve",
    usage: "serve",
    examples: ["serve", "serve --tools core"],
    title: "MCP サーバーを stdio で起動する",
    description: "標準入力が閉じると、処理中の呼び出しに答えてから終了します。",
    params: { tools },
    run: async (args, { library }) =>
      (await import("../mcp/serve.ts")).serve(library.options, args.tools).then(() => 0),
  }),
  defineTool({
    name: "web",
    usage: "web",
    group: "read",
    examples: ["web", "web --port 0"],
    title: "ブラウザーで読む",
    description:
      "検索、本文、目次、変更、引用の確認をブラウザーで使えます。このコンピューターからの接続だけを受け付けます。",
    params: {
      port: {
        type: "integer",
        minimum: 0,
        maximum: 65535,
        default: 8420,
        description: "ポート。0 なら空いているものを選ぶ",
      },
    },
    run: async ({ port }, { library }) => (await import("./web.ts")).runReader(library, port),
  }),
  defineTool({
    name: "completions",
    usage: "completions <shell>",
    examples: ["completions bash"],
    title: "シェルの補完スクリプトを出力する",
    description: "シェルの起動ファイルから読み込んでください。",
    params: { shell: { type: "string", required: true, values: ["bash", "zsh", "fish"], description: "シェル" } },
    run: async ({ shell }) => (await import("./completions.ts")).completionScript(shell, COMMANDS),
  }),
  defineTool({
    name: "demo",
    usage: "demo",
    examples: ["demo"],
    title: "見本の文書で動きを試す",
    description: "通信せず、あなたの DB にも触れません。",
    params: { web: { type: "boolean", description: "端末でなくても、見本のリーダーを Ctrl-C まで開いておく" } },
    run: async ({ web }, { library, runCommandLine }) =>
      runCommandLine && (await import("./demo.ts")).runDemo(library.location, runCommandLine, web),
  }),
];

const hasOwnTool = ({ name }: Command): boolean => TOOLS.some(({ usage }) => usage.startsWith(`${name} `));

export const COMMANDS: Command[] = [
  ...TOOLS.map((tool) => (tool.name === getAnything.name ? withHtml(tool) : tool)).map(commandOf),
  ...KINDS.flatMap(generalCommandsOf).filter((command) => !hasOwnTool(command)),
  ...PROGRAM_TOOLS.map(commandOf),
];

/** `search <kind>` and `get <kind>` for a kind that has no such tools: the general ones, narrowed to it. */
export function generalCommandsOf({ name: kind, label, hasBooks, narrowedBy, examples }: Kind): Command[] {
  const { kind: _kind, book: _book, law, ...searchParams } = searchAll.params;
  const { citation: _citation, ...getParams } = getAnything.params;
  const idHelp = hasBooks ? "検索結果の先頭に出る引用" : "検索結果で種別の後ろに出る ID";
  const search: Tool = {
    ...searchAll,
    usage: `search ${kind} <keyword…>`,
    examples: examples ? [`search ${kind} ${examples.words}`] : [],
    title: `${label}を検索`,
    description: "質問文、日常語、キーワードのどれでも探せます。",
    help: undefined,
    params: narrowedBy === "law" ? { ...searchParams, law } : searchParams,
    run: (args, context) => (searchAll as Tool).run({ ...args, kind }, context),
  };
  const get: Tool = {
    ...getAnything,
    usage: `get ${kind} <id…>`,
    examples: examples ? [`get ${kind} ${examples.id}`] : [],
    title: `${label}を読む`,
    description: "検索結果から本文を開きます。",
    help: undefined,
    params: { id: { type: "string", required: true, description: idHelp }, ...getParams },
    run: ({ id, ...args }, context) =>
      (getAnything as Tool).run({ ...args, citation: hasBooks ? id : `${label} ${id}` }, context),
  };
  return [search, withHtml(get)].map(commandOf);
}

/** A general getter with the format that only the shell offers. */
function withHtml(get: Tool): Tool {
  const description = "応答の形式。html は、画像と出典を含む 1 つのファイル（> で保存する）";
  return {
    ...get,
    params: { ...get.params, format: { ...format, values: [...format.values, "html"], default: "json", description } },
    run: async (args, context) =>
      args.format === "html"
        ? (await import("./html-format.ts")).getAsHtml(get, args, context)
        : get.run(args, context),
  };
}
