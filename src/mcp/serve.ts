import "./zod-settings.ts";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { Library, type LibraryOptions } from "../library/library.ts";
import { shownPath } from "../store/location.ts";
import { createLog } from "../support/log.ts";
import { safeJson } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import { answerCall } from "./answer.ts";
import { Downloader } from "./downloader.ts";
import { listed, servedTools, type Toolset } from "./toolset.ts";
import { StdioTransport } from "./transport.ts";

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
    if (downloader.starting) await downloader.starting.catch(() => {});
    const result = await answerCall(params, signal, { library, tools, toolset });
    idleTimer.refresh();
    return result;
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
