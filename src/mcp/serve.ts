import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { Library, type LibraryOptions } from "../library/library.ts";
import { shownPath } from "../store/location.ts";
import { currentCall } from "../support/call.ts";
import { NtaError } from "../support/errors.ts";
import { createLog } from "../support/log.ts";
import { safeJson } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import { jsonSchemaOf } from "../tools/definition/params.ts";
import { callTool, errorResponse, type Outcome, type Picture } from "../tools/definition/tool.ts";
import { TOOLS } from "../tools/index.ts";
import { StdioTransport } from "./transport.ts";

const SERVED = TOOLS.filter(({ isShellOnly }) => !isShellOnly);
/** How long a call may wait for the site, so that it is answered within 30 s. Clients give up at 60. */
const LIVE_CALL_MS = 27_000;
/** Calls that follow each other this closely share one connection to the DB. */
const IDLE_MS = 100;
const INSTRUCTIONS =
  "税法の条文、裁決、国税庁の通達（個別通達を含む）・タックスアンサー・事例・情報・Q&A 冊子をローカル DB から引きます。まず nta_search で探し、結果の citation を nta_get に渡して本文を読んでください。回答に書く引用は nta_verify_citations で確かめられます。verdict が unchecked なら、確認できていない引用が残っています。nta_get は 法法34②、令和4年2月7日裁決、インボイスQ&A問57、課評2-74 のような書き方でも開けます。";

const log = createLog((level, message, meta) => safeJson({ level, scope: "houki-nta", message, meta }));

/** Serves the tools on stdio until stdin closes and all is answered. */
export async function serve(options: LibraryOptions): Promise<void> {
  const library = new Library({ ...options, warn: (message, meta) => log("warn", message, meta) });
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
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: SERVED.map(({ name, title, description, params, reach }) => ({
      name,
      title,
      description,
      inputSchema: jsonSchemaOf(params),
      annotations: {
        readOnlyHint: reach !== "saves",
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: reach !== undefined,
      },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const tool = SERVED.find(({ name }) => name === params.name);
    if (!tool) return resultOf(unknownTool(params.name));
    const call = { signal, deadline: performance.now() + LIVE_CALL_MS };
    const pictures: Picture[] = [];
    const outcome = await currentCall.run(call, callTool, tool, params.arguments ?? {}, {
      library,
      paged: true,
      pictures,
    });
    idleTimer.refresh();
    return resultOf(outcome, pictures);
  });
  const transport = new StdioTransport();
  await server.connect(transport);
  log("info", `houki-nta v${VERSION} を stdio で起動しました`, {
    db_path: shownPath(library.location.path),
    setting: library.location.setting,
  });
  await transport.run();
}

function resultOf({ isError, value }: Outcome, pictures: Picture[] = []): CallToolResult {
  const content = [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) } as const];
  const images = pictures.flatMap(({ label, body, contentType }): CallToolResult["content"] => [
    { type: "text", text: label },
    { type: "image", data: body.toBase64(), mimeType: contentType },
  ]);
  return isError ? { content, isError } : { content: [...content, ...images] };
}

function unknownTool(name: string): Outcome {
  const error = new NtaError("UNKNOWN_TOOL", `"${name.slice(0, 100)}" というツールはありません`, {
    hint: `使えるツール: ${SERVED.map((tool) => tool.name).join("、")}`,
    next_actions: [{ action: "list_tools", reason: "ツールの一覧を確かめられます" }],
    retryable: false,
  });
  return { isError: true, value: errorResponse(error) };
}
