import { catalogOf } from "../store/catalog.ts";
import { documentById, documentByKey, idsOf } from "../store/documents.ts";
import { changesBetween, type Event, eventsOf, firstSight } from "../store/history.ts";
import { originOf } from "../store/origin.ts";
import { dayInJapan, startOfDay } from "../text/dates.ts";
import type { Hunk } from "../text/diff.ts";
import { citationOf, keyOf } from "../text/keys.ts";
import { wholeText } from "../text/wording.ts";
import { nextPageAction } from "./actions.ts";
import { ANY_DOCUMENT, nothingLoaded } from "./db-errors.ts";
import { locate, obtain } from "./lookup/locate.ts";
import { inGroups, pageOf } from "./paging.ts";
import { invalid } from "./params.ts";
import { citation, dayIn, kind, kindsIn, offset, page } from "./shared-params.ts";
import { coverageOf, freshnessOf } from "./standing.ts";
import { summaryOf } from "./summary.ts";
import { defineTool } from "./tool.ts";

export const SEEN_DATES =
  "日付は、この DB がその文面を取得した日（日本時間）です。改正の施行日や適用開始日ではありません。";

// In characters of JSON, which keeps an answer under what MCP clients accept.
const PAGE_SIZE = 24_000;

export const changes = defineTool({
  name: "nta_changes",
  title: "変わった文書を調べる",
  description:
    "ある日以降の download で見つかった、文書の追加・改正・掲載終了・再掲載を、差分つきで新しい順に返す。日付は取得した日で、施行日ではない。1 つの文書の経緯は nta_history。",
  params: {
    since: { type: "string", required: true, description: "この日（日本時間）以降（2026-04-01、令和8年4月1日）" },
    until: { type: "string", description: "この日まで" },
    kind,
    limit: { type: "integer", minimum: 1, maximum: 200, default: 50, description: "返す件数の上限" },
    offset,
  },
  async run(args, { library, paged }) {
    const since = dayIn("since", args.since);
    const until = args.until === undefined ? undefined : dayIn("until", args.until);
    if (until && until < since)
      throw invalid("until", until, "since より前の日付です", "since 以降の日付を指定してください。");
    const kinds = kindsIn(args.kind);
    const diffOf = await differ(paged);
    return library.read(ANY_DOCUMENT, (store) => {
      const shelves = kinds.flatMap((each) => catalogOf(store, each).shelves);
      if (shelves.length === 0) throw nothingLoaded(library.location, ANY_DOCUMENT);
      const { total, rows } = changesBetween(
        store,
        [startOfDay(since), until ? startOfDay(until, 1) : "9"],
        kinds,
        args,
      );
      const all = rows.map(({ document, step }) => {
        const events = eventsOf(store, document);
        const { at, change, content } = events[step] as Event;
        const { standing: _, ...summary } = summaryOf(
          { ...documentById(store, document), title: content.title },
          originOf(store),
        );
        return { ...summary, change, at: dayInJapan(at), seenAt: at, ...diffOf(events, step) };
      });
      const shown = paged ? (inGroups(all, (each) => JSON.stringify(each).length, PAGE_SIZE)[0] ?? []) : all;
      const [watchedSince] = kinds
        .flatMap((each) => firstSight(store, ...idsOf(each)) ?? [])
        .sort()
        .map(dayInJapan);
      const nextOffset = args.offset + shown.length;
      return {
        since,
        until,
        count: shown.length,
        total,
        changes: shown,
        watched_since: watchedSince,
        note:
          SEEN_DATES +
          (watchedSince && since <= watchedSince ? `初めて取得した ${watchedSince} より前の変更は分かりません。` : ""),
        freshness: freshnessOf(shelves, library.location, "download"),
        coverage: coverageOf(store, kinds, library.location),
        next_actions: nextOffset < total ? [nextPageAction("nta_changes", { ...args, offset: nextOffset })] : undefined,
      };
    });
  },
});

export const history = defineTool({
  name: "nta_history",
  title: "文書の文面の履歴を見る",
  description:
    "1 つの文書について、この DB が持っている文面の移り変わりを、差分つきで古い順に返す。ある日の全文は nta_get の asOf で読む。",
  params: { citation, page },
  async run(args, { library, paged }) {
    const held = await obtain(library, locate(args.citation), false);
    const diffOf = await differ(paged);
    const events = await library.read(ANY_DOCUMENT, (store) =>
      eventsOf(store, documentByKey(store, keyOf(held))?.id ?? 0),
    );
    const all = events.map(({ at, change, content }, step) => ({
      change: change === "first" ? "first_seen" : change,
      at: dayInJapan(at),
      seenAt: at,
      title: content.title,
      ...textOf(wholeText(content), paged),
      ...diffOf(events, step),
    }));
    const pages = paged || args.page ? inGroups(all, (each) => JSON.stringify(each).length, PAGE_SIZE) : [all];
    const { items, next, ...paging } = pageOf("nta_history", pages, args);
    return {
      citation: citationOf(held),
      title: held.content.title,
      sourceUrl: held.origin + held.path,
      count: all.length,
      versions: items,
      ...paging,
      note: SEEN_DATES,
      next_actions: next.length > 0 ? next : undefined,
    };
  },
});

function textOf(text: string, paged?: boolean): { text: string; text_truncated?: true } {
  const most = PAGE_SIZE / 3;
  return paged && text.length > most ? { text: text.slice(0, most).toWellFormed(), text_truncated: true } : { text };
}

type Diff = { diff: Hunk[]; diff_truncated?: true };

/** What an event changed in the text. Over MCP a very long diff is cut; `nta_get` has both wordings whole. */
async function differ(paged?: boolean): Promise<(events: Event[], step: number) => Diff> {
  const { diffTexts } = await import("../text/diff.ts");
  return (events, step) => {
    const [before, after] = [events[step - 1], events[step] as Event];
    if (after.change === "first") return { diff: [] };
    const diff = diffTexts(before ? wholeText(before.content) : "", wholeText(after.content));
    if (!paged || JSON.stringify(diff).length <= PAGE_SIZE / 2) return { diff };
    const [fitting = []] = inGroups(diff, (hunk) => JSON.stringify(hunk).length, PAGE_SIZE / 2);
    const cut = ({ before: from, after: to }: Hunk): Hunk[] => diffTexts(from.slice(0, 2_000), to.slice(0, 2_000));
    return { diff: fitting.length === 1 ? fitting.flatMap(cut) : fitting, diff_truncated: true };
  };
}
