import { NO_DOCUMENTS } from "../library/db-errors.ts";
import type { Status } from "../library/verdict.ts";
import { inGroups, jsonLength, pageOf } from "../render/paging.ts";
import { shownPath } from "../store/location.ts";
import { LIMITS } from "../support/limits.ts";
import { page } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";

const FAULTS: Status[] = ["not_found", "deleted", "withdrawn", "quote_mismatch"];
const PAGE_SIZE = 30_000;

export const verifyCitations = defineTool({
  name: "nta_verify_citations",
  usage: "verify <file>",
  examples: ["verify memo.txt --text", "verify < memo.txt"],
  fileFills: "text",
  title: "文章の中の引用を確かめる",
  description:
    "下書きや回答の文章から法令（条・項・号）・通達・タックスアンサーの引用を拾い、実在するか、削除されていないか、「」の引用文が本文どおりかを確かめる。本当の題名を返すので、番号の取り違えにも気づける。税務の回答を出す前に使う。法令の条文は確かめない。",
  params: {
    text: {
      type: "string",
      required: true,
      maxLength: LIMITS.draftCharacters,
      description: "確かめる文章",
      blankHint: "確かめたい文章を渡してください。",
    },
    page,
  },
  async run(args, { library, paged }) {
    const { checkDraft } = await import("../verify/draft.ts");
    const all = await library.read(NO_DOCUMENTS, (store) => checkDraft(store, args.text));
    const summary: Partial<Record<Status, number>> = {};
    for (const { status } of all) summary[status] = (summary[status] ?? 0) + 1;
    const pages = paged || args.page ? inGroups(all, jsonLength, PAGE_SIZE) : [all];
    const { items, next, ...paging } = pageOf("nta_verify_citations", pages, { page: args.page });
    return {
      ok: !FAULTS.some((status) => summary[status]),
      count: all.length,
      summary,
      citations: items,
      ...paging,
      // The call is not offered in next_actions, where it would repeat the whole draft.
      hint: next.length > 0 ? `続きは、同じ text と page=${(paging.page ?? 1) + 1} で取得できます。` : undefined,
      db_path: shownPath(library.location.path),
    };
  },
});
