import { type Entry, lookUpName } from "../text/abbreviations.ts";
import { defineTool } from "./tool.ts";

export const resolveAbbreviation = defineTool({
  name: "resolve_abbreviation",
  title: "略称を正式名にする",
  description:
    "法令・通達の略称や通称（消基通、措法、インボイス など）を正式名にし、このサーバーで読めるものかを答える。DB も通信も使わない。",
  params: { abbr: { type: "string", required: true, description: "略称、正式名、または通称" } },
  run({ abbr }) {
    const resolved = lookUpName(abbr)?.entry;
    if (!resolved) return { abbr, resolved: null, note: "辞書にない名前です。正式名で試してください。" };
    if (resolved.source_mcp_hint === "houki-nta") return { abbr, resolved, in_scope: true };
    return { abbr, resolved, in_scope: false, ...referralFor(resolved) };
  },
});

/** Where to go for a text that is not the Agency's. */
export function referralFor({ formal, source_mcp_hint: owner }: Pick<Entry, "formal" | "source_mcp_hint">): {
  hint: string;
  next_actions?: { action: string; reason: string; example: { mcp: string } }[];
} {
  if (owner !== "houki-egov") return { hint: `${formal}を扱う MCP サーバーはまだありません。` };
  return {
    hint: `${formal}は法令です。条文は houki-egov-mcp で読んでください。`,
    next_actions: [{ action: "delegate_to_mcp", reason: "法令は houki-egov-mcp が扱います", example: { mcp: owner } }],
  };
}
