import type { Tool as Listed } from "@modelcontextprotocol/sdk/types.js";
import { jsonSchemaOf } from "../tools/definition/params.ts";
import type { Tool } from "../tools/definition/tool.ts";
import { PER_KIND_TOOLS, TOOLS } from "../tools/index.ts";
import { downloadTool } from "./download-tool.ts";
import type { Downloader } from "./downloader.ts";

/** `core` leaves out the tools of houki-nta-mcp, each of which serves one kind. */
export type Toolset = "all" | "core";

export function servedTools(toolset: Toolset, downloader?: Downloader): Tool[] {
  const isServed = (tool: Tool): boolean => !tool.isShellOnly && (toolset === "all" || !PER_KIND_TOOLS.includes(tool));
  return [...TOOLS.filter(isServed), downloadTool(downloader)];
}

/** For a server without the tools of one kind: the tool across kinds that does the same. */
export function generalToolFor(name: string): string | undefined {
  if (!PER_KIND_TOOLS.some((tool) => tool.name === name)) return undefined;
  return name.startsWith("nta_search_") ? "nta_search" : "nta_get";
}

export function listed({ name, title, description, params, reach }: Tool): Listed {
  const writes = reach === "saves" || reach === "loads";
  return {
    name,
    title,
    description,
    inputSchema: jsonSchemaOf(params),
    // The protocol gives the last two hints a meaning only where a tool writes.
    annotations: {
      readOnlyHint: !writes,
      openWorldHint: reach !== undefined,
      ...(writes && { destructiveHint: false, idempotentHint: reach === "saves" }),
    },
  };
}
