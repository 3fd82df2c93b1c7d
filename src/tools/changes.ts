import { dayInJapan, startOfDay } from "../japanese/dates.ts";
import { nextPageAction } from "../library/actions.ts";
import { coverageOf, freshnessOf } from "../library/coverage.ts";
import { NO_DOCUMENTS, nothingLoaded } from "../library/db-errors.ts";
import { firstRevisionOf } from "../library/describe/editions.ts";
import { summaryOf } from "../library/describe/summary.ts";
import { datesOf } from "../model/dates.ts";
import { aboutEditionDates, differ, SEEN_DATES } from "../render/diffs.ts";
import { inGroups, JSON_PAGE_LENGTH, jsonLength } from "../render/paging.ts";
import { catalogOf } from "../store/catalog.ts";
import { documentById } from "../store/documents.ts";
import { changesBetween, type Event, eventsOf, firstSight } from "../store/history.ts";
import { urlOf } from "../store/origin.ts";
import { worded } from "../support/audience.ts";
import { kind, offset } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";
import { kindsIn, periodIn } from "./definition/values.ts";

/** Sorts after every instant in ISO form. */
const END_OF_TIME = "9";

export const changes = defineTool({
  name: "nta_changes",
  usage: "changes",
  examples: ["changes --since 2026-04-01", "changes --since 令和8年4月1日 --kind tsutatsu --text"],
  title: "変わった文書を調べる",
  description:
    "ある日以降の download で見つかった、文書の追加・改正・掲載終了・再掲載を、差分つきで新しい順に返す。日付は取得した日で、施行日ではない。1 つの文書の経緯は nta_history。",
  help: "ある日以降の download で見つかった追加・改正・掲載終了を、差分と一緒に新しい順に並べます。期間は取得した日で数え、施行日ではありません。",
  group: "check",
  params: {
    since: { type: "string", required: true, description: "この日（日本時間）以降（2026-04-01、令和8年4月1日）" },
    until: { type: "string", description: "この日まで" },
    kind,
    limit: { type: "integer", minimum: 1, maximum: 200, default: 50, description: "返す件数の上限" },
    offset,
  },
  async run(args, { library, paged }) {
    const { since = "", until } = periodIn(args);
    const kinds = kindsIn(args.kind);
    const diffOf = await differ(paged);
    return library.read(NO_DOCUMENTS, (store) => {
      const groups = kinds.flatMap((each) => catalogOf(store, each).groups);
      if (groups.length === 0) throw nothingLoaded(library.location, NO_DOCUMENTS);
      const { total, redated, rows } = changesBetween(
        store,
        [startOfDay(since), until ? startOfDay(until, 1) : END_OF_TIME],
        kinds,
        args,
      );
      const all = rows.map(({ document, step }) => {
        const events = eventsOf(store, document);
        const { at, change, content } = events[step] as Event;
        const row = documentById(store, document);
        const { standing, ...named } = summaryOf(
          { ...row, ...datesOf(content), title: content.title },
          urlOf(store, row),
        );
        const summary = standing === "superseded" ? { ...named, standing } : named;
        // The wording of a removed article is from the revision before the one that removed it.
        const revision = change === "withdrawn" ? undefined : firstRevisionOf(content);
        return { ...summary, change, at: dayInJapan(at), seenAt: at, revision, ...diffOf(events, step) };
      });
      const shown = paged ? (inGroups(all, jsonLength, JSON_PAGE_LENGTH)[0] ?? []) : all;
      const [watchedSince] = kinds
        .flatMap((each) => firstSight(store, each) ?? [])
        .sort()
        .map(dayInJapan);
      const nextOffset = args.offset + shown.length;
      return {
        since,
        until,
        count: shown.length,
        total,
        redated,
        changes: shown,
        watched_since: watchedSince,
        note:
          SEEN_DATES +
          (shown.some(({ revision }) => revision) ? aboutEditionDates() : "") +
          (redated > 0
            ? `法令等の基準日だけが変わった ${redated} 件は、一覧に含めていません（${worded({ programs: "history", people: "houki-nta history" })} で確かめられます）。`
            : "") +
          (watchedSince && since <= watchedSince ? `初めて取得した ${watchedSince} より前の変更は分かりません。` : ""),
        freshness: freshnessOf(groups, library.location, "download"),
        coverage: coverageOf(store, kinds, library),
        next_actions: nextOffset < total ? [nextPageAction("nta_changes", { ...args, offset: nextOffset })] : undefined,
      };
    });
  },
});
