import type { NextAction } from "../errors.ts";

export function getLawAction(lawName: string, place: object = {}): NextAction {
  return {
    action: "delegate_to_mcp",
    reason: `${lawName}の条文は houki-egov-mcp で読めます`,
    example: { mcp: "houki-egov", tool: "get_law", law_name: lawName, ...place },
  };
}

export function searchAction(tool: string, example?: Record<string, unknown>): NextAction {
  return { action: tool, reason: "キーワードで探せます", example };
}

export function nextPageAction(tool: string, example: Record<string, unknown>): NextAction {
  return { action: tool, reason: "続きを読めます", example };
}
