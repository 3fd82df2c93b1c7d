import type { Hunk } from "../japanese/diff.ts";
import { asOfOption } from "../library/describe/editions.ts";
import type { Content } from "../model/document.ts";
import { filesOf, wholeText } from "../model/wording.ts";
import type { Event } from "../store/history.ts";
import { worded } from "../support/audience.ts";
import { inGroups, JSON_PAGE_LENGTH, jsonLength } from "./paging.ts";

export const SEEN_DATES =
  "日付は、この DB がその文面を取得した日（日本時間）です。改正の施行日や適用開始日ではありません。";

export function aboutEditionDates(): string {
  const field = worded({ programs: " revision ", people: "「施行の版」" });
  return `法令の${field}は、その文面を初めて取得した版と、その施行日です。取得より前の条文は ${asOfOption()}で読めます。`;
}

const LONGEST_DIFF = JSON_PAGE_LENGTH / 2;
const LONGEST_CUT_HUNK = 2_000;

type Diff = { diff: Hunk[]; diff_truncated?: true; cited_as?: string; renumbered_from?: string };

/** What an event changed in the text. Over MCP a very long diff is cut; `nta_get` has both wordings whole. */
export async function differ(paged?: boolean): Promise<(events: Event[], step: number) => Diff> {
  const { diffTexts } = await import("../japanese/diff.ts");
  return (events, step) => {
    const before = events[step - 1];
    const after = events[step] as Event;
    const [from, to] = [before?.content.citedAs, after.content.citedAs];
    const numbers = { cited_as: to, renumbered_from: from === to ? undefined : from };
    if (after.change === "first") return { ...numbers, diff: [] };
    const diff = diffTexts(before ? comparedText(before.content) : "", comparedText(after.content));
    if (!paged || jsonLength(diff) <= LONGEST_DIFF) return { ...numbers, diff };
    const [fitting = []] = inGroups(diff, jsonLength, LONGEST_DIFF);
    const cut = (hunk: Hunk): Hunk[] =>
      diffTexts(hunk.before.slice(0, LONGEST_CUT_HUNK), hunk.after.slice(0, LONGEST_CUT_HUNK));
    return { ...numbers, diff: fitting.length === 1 ? fitting.flatMap(cut) : fitting, diff_truncated: true };
  };
}

/** A figure or an attachment shows as its address, so that replacing one shows in the diff. */
function comparedText(content: Content): string {
  return [wholeText(content), ...filesOf(content).map((href) => `[ファイル: ${href}]`)].join("\n");
}
