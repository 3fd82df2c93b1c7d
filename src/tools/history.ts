import { unlessEmpty } from "../arrays.ts";
import { dayInJapan } from "../text/dates.ts";
import { citationOf } from "../text/keys.ts";
import { wholeText } from "../text/wording.ts";
import { ANY_DOCUMENT } from "./db-errors.ts";
import { historyOf } from "./lookup/held.ts";
import { locate, obtain } from "./lookup/locate.ts";
import { inGroups, jsonLength, pageOf } from "./paging.ts";
import { citation, page } from "./shared-params.ts";
import { defineTool } from "./tool.ts";
import { differ, PAGE_SIZE, SEEN_DATES } from "./wordings.ts";

export const history = defineTool({
  name: "nta_history",
  title: "文書の文面の履歴を見る",
  description:
    "1 つの文書について、この DB が持っている文面の移り変わりを、差分つきで古い順に返す。ある日の全文は nta_get の asOf で読む。",
  params: { citation, page },
  async run(args, { library, paged }) {
    const held = await obtain(library, locate(args.citation), false);
    const diffOf = await differ(paged);
    const events = await library.read(ANY_DOCUMENT, (store) => historyOf(store, held));
    const all = events.map(({ at, change, content }, step) => ({
      change: change === "first" ? "first_seen" : change,
      at: dayInJapan(at),
      seenAt: at,
      title: content.title,
      ...textOf(wholeText(content), paged),
      ...diffOf(events, step),
    }));
    const pages = paged || args.page ? inGroups(all, jsonLength, PAGE_SIZE) : [all];
    const { items, next, ...paging } = pageOf("nta_history", pages, args);
    return {
      citation: citationOf(held),
      title: held.content.title,
      sourceUrl: held.origin + held.path,
      count: all.length,
      versions: items,
      ...paging,
      note: SEEN_DATES,
      next_actions: unlessEmpty(next),
    };
  },
});

function textOf(text: string, paged?: boolean): { text: string; text_truncated?: true } {
  const most = PAGE_SIZE / 3;
  return paged && text.length > most ? { text: text.slice(0, most).toWellFormed(), text_truncated: true } : { text };
}
