import type { CallToolRequest, CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Library } from "../library/library.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { currentCall } from "../support/call.ts";
import { type NextAction, NtaError } from "../support/errors.ts";
import { callTool, errorResponse, type Outcome, type Picture, type Tool } from "../tools/definition/tool.ts";
import { PER_KIND_TOOLS } from "../tools/index.ts";
import { type Answer, withOffers } from "./offers.ts";
import { generalToolFor, type Toolset } from "./toolset.ts";

interface Served {
  library: Library;
  tools: Tool[];
  toolset: Toolset;
}

/** How long a call may wait for the site, so that it is answered within 30 s. Clients give up at 60. */
const LIVE_CALL_MS = 27_000;

export async function answerCall(
  { name, arguments: args = {} }: CallToolRequest["params"],
  signal: AbortSignal,
  served: Served,
): Promise<CallToolResult> {
  const { library, tools, toolset } = served;
  const tool = tools.find((each) => each.name === name);
  const standInFor = toolset === "core" ? generalToolFor : undefined;
  const call = { signal, deadline: performance.now() + LIVE_CALL_MS, standInFor };
  const pictures: Picture[] = [];
  const { isError, value } = tool
    ? await currentCall.run(call, callTool, tool, args, { library, paged: true, pictures })
    : unknownTool(name, tools);
  const staysAsItIs = typeof value === "string" || (tool && PER_KIND_TOOLS.includes(tool));
  return resultOf(isError, staysAsItIs ? value : fitted(value as Answer, served), pictures);
}

/** Fits an answer's next actions to this server, and those of the errors that it lists for single citations. */
function fitted(answer: Answer, served: Served): Answer {
  const offered = withOffers(answer, served.library);
  const { failed, next_actions: actions } = offered;
  // A core server suggests only its own tools. The hint and `retryable` say what the other actions did.
  const isKept = ({ action }: NextAction): boolean =>
    served.toolset === "all" || served.tools.some(({ name }) => name === action);
  return {
    ...offered,
    failed: Array.isArray(failed) ? failed.map((error) => fitted(error, served)) : failed,
    next_actions: actions && unlessEmpty(actions.filter(isKept)),
  };
}

function resultOf(isError: boolean, value: unknown, pictures: Picture[]): CallToolResult {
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
