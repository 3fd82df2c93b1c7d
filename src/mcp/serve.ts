import "./zod-settings.ts";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { Library, type LibraryOptions } from "../library/library.ts";
import { shownPath } from "../store/location.ts";
import { currentCall } from "../support/call.ts";
import { NtaError } from "../support/errors.ts";
import { createLog } from "../support/log.ts";
import { safeJson } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import { callTool, errorResponse, type Outcome, type Picture, type Tool } from "../tools/definition/tool.ts";
import { PER_KIND_TOOLS } from "../tools/index.ts";
import { Downloader } from "./downloader.ts";
import { type Answer, withOffers } from "./offers.ts";
import { generalToolFor, listed, servedTools, type Toolset, withServedActions } from "./toolset.ts";
import { StdioTransport } from "./transport.ts";

/** How long a call may wait for the site, so that it is answered within 30 s. Clients give up at 60. */
const LIVE_CALL_MS = 27_000;
/** Calls that follow each other this closely share one connection to the DB. */
const IDLE_MS = 100;
const INSTRUCTIONS =
  "税法の条文、裁決、国税庁の通達（個別通達を含む）・タックスアンサー・事例・情報・Q&A 冊子をローカル DB から引きます。まず nta_search で探し、結果の citation を nta_get に渡して本文を読んでください。回答に書く引用は nta_verify_citations で確かめられます。verdict が unchecked なら、確認できていない引用が残っています。nta_get は 法法34②、令和4年2月7日裁決、インボイスQ&A問57、課評2-74 のような書き方でも開けます。DB が空のときは、利用者の了解を得て nta_download で取得を始め、nta_status で進み具合を見ます。";

const log = createLog((level, message, meta) => safeJson({ level, scope: "houki-nta", message, meta }));

/** Serves the tools on stdio until stdin closes and all is answered. */
export async function serve(options: LibraryOptions, toolset: Toolset): Promise<void> {
  const library = new Library({ ...options, warn: (message, meta) => log("warn", message, meta) });
  const downloader = new Downloader(library);
  const tools = servedTools(toolset, downloader);
  const isCore = toolset === "core";
  const idleTimer = setTimeout(() => library.release(), IDLE_MS);
  const server = new Server(
    { name: "houki-nta", version: VERSION },
    {
      capabilities: { tools: {} },
      instructions: INSTRUCTIONS,
      // The default is built at start-up, and serves only elicitation, which we never ask for.
      jsonSchemaValidator: {
        getValidator: () => () => ({ valid: false, data: undefined, errorMessage: "unsupported" }),
      },
    },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(listed) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const tool = tools.find(({ name }) => name === params.name);
    const call = {
      signal,
      deadline: performance.now() + LIVE_CALL_MS,
      standInFor: isCore ? generalToolFor : undefined,
    };
    const pictures: Picture[] = [];
    if (downloader.starting) await downloader.starting.catch(() => {});
    const outcome = tool
      ? await currentCall.run(call, callTool, tool, params.arguments ?? {}, { library, paged: true, pictures })
      : unknownTool(params.name, tools);
    idleTimer.refresh();
    if (typeof outcome.value === "string" || (tool && PER_KIND_TOOLS.includes(tool)))
      return resultOf(outcome, pictures);
    const offered = withOffers(outcome.value as Answer, library);
    return resultOf({ ...outcome, value: isCore ? withServedActions(offered, tools) : offered }, pictures);
  });
  downloader.watch();
  const transport = new StdioTransport();
  await server.connect(transport);
  log("info", `houki-nta v${VERSION} を stdio で起動しました`, {
    db_path: shownPath(library.location.path),
    setting: library.location.setting,
  });
  await transport.run();
}

function resultOf({ isError, value }: { isError: boolean; value: unknown }, pictures: Picture[]): CallToolResult {
  const content = [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) } as const];
  const images = pictures.flatMap(({ label, body, contentType }): CallToolResult["content"] => [
    { type: "text", text: label },
    { type: "image", data: body.toBase64(), mimeType: contentType },
  ]);
  return isError ? { content, isError } : { content: [...content, ...images] };
}

function unknownTool(name: string, tools: Tool[]): Outcome {
  const error = new NtaError("UNKNOWN_TOOL", `"${name.slice(0, 100)}" というツールはありません`, {
    hint: `使えるツール: ${tools.map((tool) => tool.name).join("、")}`,
    next_actions: [{ action: "list_tools", reason: "ツールの一覧を確かめられます" }],
    retryable: false,
  });
  return { isError: true, value: errorResponse(error) };
}
