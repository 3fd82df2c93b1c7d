import type { Status } from "../library/verdict.ts";
import { inGroups, jsonLength, pageOf, wantsPages } from "../render/paging.ts";
import { shownPath } from "../store/location.ts";
import { argumentName } from "../support/audience.ts";
import { LIMITS } from "../support/limits.ts";
import { page } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";
import { dayIn } from "./definition/values.ts";

const FAULTS: Status[] = ["not_found", "deleted", "withdrawn", "quote_mismatch", "title_mismatch"];
const UNCHECKED: Status[] = ["not_loaded", "out_of_scope"];
const PAGE_SIZE = 30_000;

export const verifyCitations = defineTool({
  name: "nta_verify_citations",
  usage: "verify <file>",
  examples: ["verify memo.txt --text", "verify < memo.txt"],
  fileFills: "text",
  title: "文章の中の引用を確かめる",
  description:
    "下書きや回答の文章から法令・通達・事例・裁決の引用を拾い、項や号まで実在するか、題名が合うか、「」の引用文が本文どおりかを確かめる。ok が true になるのは、すべてを確かめられたときだけ。判決など確かめられないものがあれば verdict は unchecked になる。税務の回答を出す前に使う。",
  help: "下書きから法令・通達・事例・裁決の引用を拾い、項や号まで実在するか、題名が合うか、「」の引用文が本文どおりかを確かめます。終了コードは、誤りがあれば 1、判決など確かめられないものが残れば 3 です。",
  group: "check",
  params: {
    text: {
      type: "string",
      required: true,
      maxLength: LIMITS.draftCharacters,
      description: "確かめる文章",
      blankHint: "確かめたい文章を渡してください。",
    },
    asOf: { type: "string", description: "法令を、この日に施行されていた条文で確かめる（例: 2025-12-31）" },
    page,
  },
  async run(args, { library, paged }) {
    const day = args.asOf === undefined ? undefined : dayIn("asOf", args.asOf);
    const { verifyDraft } = await import("../verify/draft.ts");
    const { checked: all, freshness } = await verifyDraft(library, args.text, day);
    const summary: Partial<Record<Status, number>> = {};
    for (const { status } of all) summary[status] = (summary[status] ?? 0) + 1;
    const [faults = 0, unchecked = 0] = [FAULTS, UNCHECKED].map(
      (statuses) => all.filter(({ status }) => statuses.includes(status)).length,
    );
    const pages = wantsPages(args, { paged }) ? inGroups(all, jsonLength, PAGE_SIZE) : [all];
    const { items, next, ...paging } = pageOf("nta_verify_citations", pages, { page: args.page });
    return {
      ok: faults + unchecked === 0,
      verdict: faults > 0 ? "faulty" : unchecked > 0 ? "unchecked" : "verified",
      count: all.length,
      faults,
      unchecked,
      summary,
      as_of: day,
      citations: items,
      ...paging,
      // The call is not offered in next_actions, where it would repeat the whole draft.
      hint:
        next.length > 0
          ? `続きは、同じ ${argumentName("text")} と ${argumentName("page")}=${(paging.page ?? 1) + 1} で取得できます。`
          : undefined,
      freshness,
      db_path: shownPath(library.location.path),
    } as const;
  },
});
