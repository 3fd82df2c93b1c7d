import { lookUpName } from "../../citations/abbreviations.ts";
import { referralFor } from "../../library/actions.ts";
import { defineTool } from "../definition/tool.ts";

export const resolveAbbreviation = defineTool({
  name: "resolve_abbreviation",
  usage: "resolve <abbr>",
  examples: ["resolve 消基通"],
  title: "略称を正式名にする",
  description:
    "法令・通達の略称や通称（消基通、措法、インボイス など）を正式名にし、このサーバーで読めるものかを答える。DB も通信も使わない。",
  help: "法令・通達の略称や通称（消基通、措法、インボイス など）の正式名を表示します。",
  params: { abbr: { type: "string", required: true, description: "略称、正式名、または通称" } },
  run({ abbr }) {
    const resolved = lookUpName(abbr)?.entry;
    if (!resolved) return { abbr, resolved: null, note: "辞書にない名前です。正式名で試してください。" };
    if (resolved.source_mcp_hint === "houki-nta") return { abbr, resolved, in_scope: true };
    return { abbr, resolved, in_scope: false, ...referralFor(resolved) };
  },
});
