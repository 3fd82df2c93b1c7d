import type { NameEntry } from "../citations/abbreviations.ts";
import { KINDS } from "../sources/index.ts";
import { isForPeople } from "../support/audience.ts";
import { servedName } from "../support/call.ts";
import type { ErrorFields, NextAction } from "../support/errors.ts";

export function getLawAction(lawName: string, place: object = {}): NextAction {
  return {
    action: "delegate_to_mcp",
    reason: `${lawName}の条文は houki-egov-mcp で読めます`,
    example: { mcp: "houki-egov", tool: "get_law", law_name: lawName, ...place },
  };
}

export function searchAction(tool: string, example?: Record<string, unknown>): NextAction {
  const reason = "キーワードで探せます";
  const action = servedName(tool);
  if (action === tool)
    return { action, reason, example: example ?? (tool === "nta_search" ? { keyword: "探したい語" } : undefined) };
  const kind = KINDS.find(({ searchTool }) => searchTool === tool)?.name;
  return { action, reason, example: { kind, keyword: example?.keyword ?? "探したい語" } };
}

export function nextPageAction(tool: string, example: Record<string, unknown>): NextAction {
  return { action: tool, reason: "続きを読めます", example };
}

type Referral = Pick<ErrorFields, "next_actions"> & { hint: string };

/** Where to go for a text that is not the Agency's. */
export function referralFor({
  formal,
  source_mcp_hint: owner,
}: Pick<NameEntry, "formal" | "source_mcp_hint">): Referral {
  if (isForPeople())
    return {
      hint:
        owner === "houki-egov"
          ? `${formal}は法令です。条文は \`houki-nta get ${formal}第1条\` のようにして読めます。`
          : `${formal}は houki-nta search で探せます。`,
    };
  if (owner !== "houki-egov") return { hint: `${formal}を扱う MCP サーバーはまだありません。` };
  return {
    hint: `${formal}は法令です。条文は houki-egov-mcp で読んでください。`,
    next_actions: [{ action: "delegate_to_mcp", reason: "法令は houki-egov-mcp が扱います", example: { mcp: owner } }],
  };
}
