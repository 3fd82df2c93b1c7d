import { citationOf } from "../citations/keys.ts";
import { dayInJapan } from "../japanese/dates.ts";
import { NO_DOCUMENTS } from "../library/db-errors.ts";
import { editionFields, firstRevisionOf } from "../library/describe/editions.ts";
import { summaryOfOpened } from "../library/describe/summary.ts";
import { locate } from "../library/locate.ts";
import { obtain } from "../library/obtain.ts";
import { historyOf } from "../library/opened.ts";
import { fullAddress } from "../model/links.ts";
import { filesOf, wholeText } from "../model/wording.ts";
import { aboutEditionDates, differ, SEEN_DATES } from "../render/diffs.ts";
import { inGroups, JSON_PAGE_LENGTH, jsonLength, pageOf, wantsPages } from "../render/paging.ts";
import type { Change } from "../store/history.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { citation, page } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";

const SHOWN_AS: Partial<Record<Change, string>> = { first: "first_seen", redated: "amended" };

export const history = defineTool({
  name: "nta_history",
  usage: "history <citation…>",
  examples: ["history 所基通36-30"],
  title: "文書の文面の履歴を見る",
  description:
    "1 つの文書について、この DB が持っている文面の移り変わりを、差分つきで古い順に返す。ある日の全文は nta_get の asOf で読む。",
  help: "1 つの文書の文面の移り変わりを、差分と一緒に古い順に並べます。ある日の全文は houki-nta get の --as-of で読めます。",
  group: "check",
  params: { citation, page },
  async run(args, { library, paged }) {
    const opened = await obtain(library, locate(args.citation), false);
    const diffOf = await differ(paged);
    const events = await library.read(NO_DOCUMENTS, (store) => historyOf(store, opened));
    const all = events.map(({ at, change, content }, step) => ({
      change: SHOWN_AS[change] ?? change,
      date_only: change === "redated" || undefined,
      at: dayInJapan(at),
      seenAt: at,
      revision: firstRevisionOf(content),
      title: content.title,
      ...textOf(wholeText(content), paged),
      files: unlessEmpty(filesOf(content).map((href) => fullAddress(href, opened.origin))),
      ...diffOf(events, step),
    }));
    const pages = wantsPages(args, { paged }) ? inGroups(all, jsonLength, JSON_PAGE_LENGTH) : [all];
    const { items, next, ...paging } = pageOf("nta_history", pages, args);
    return {
      citation: citationOf(opened),
      title: opened.content.title,
      sourceUrl: opened.url,
      standing: summaryOfOpened(opened).standing,
      ...editionFields(opened.content),
      count: all.length,
      versions: items,
      ...paging,
      note: SEEN_DATES + (opened.content.edition ? aboutEditionDates() : ""),
      next_actions: unlessEmpty(next),
    };
  },
});

function textOf(text: string, paged?: boolean): { text: string; text_truncated?: true } {
  const most = JSON_PAGE_LENGTH / 3;
  return paged && text.length > most ? { text: text.slice(0, most).toWellFormed(), text_truncated: true } : { text };
}
