import { totalOf } from "../crawl/counts.ts";
import { DAY_MS } from "../japanese/dates.ts";
import type { KindName } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";
import { headOfficeSpelling } from "../sources/nta/folders.ts";
import { catalogOf } from "../store/catalog.ts";
import { shownPath } from "../store/location.ts";
import type { Store } from "../store/store.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { invalid, oneOf } from "../support/invalid-argument.ts";
import { booksIn, kindsIn, listOf } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";

const ORDER_OF_USE = ["tax-answer", "basic", "qa", "tsutatsu", "bunshokaitou", "jimu-unei", "kaisei"];

export const download = defineTool({
  name: "download",
  usage: "download <kind…>",
  examples: ["download tsutatsu tax-answer", "download tsutatsu --book 評基通", "download qa --topic shohi"],
  isShellOnly: true,
  reportsProgress: true,
  title: "国税庁サイトから文書を取得する",
  description:
    "種別を省くとすべてを取得します。中断しても同じコマンドで続きから再開し、終わった後にもう一度実行すると更新を確かめます。取得中も検索できます。",
  params: {
    kind: { type: "string", description: `取得する種別（${KIND_NAMES.join("、")}）` },
    book: {
      type: "string",
      isList: true,
      description: "取得する通達。カンマ区切り、または all（既定は基本通達 4 種）",
    },
    topic: { type: "string", isList: true, description: "質疑応答事例を税目で絞る。カンマ区切り" },
    taxonomy: {
      type: "string",
      isList: true,
      description: "ほかの種別を税目のフォルダーで絞る。カンマ区切り。種別ごとに変えるときは tax-answer:shohi の形",
    },
    rate: { type: "number", minimum: 0.01, maximum: 5, default: 2, description: "1 秒あたりのリクエスト数" },
    refresh: { type: "boolean", description: "変更の有無を問い合わせず、すべて取得し直す" },
    olderThan: {
      type: "integer",
      minimum: 0,
      description: "取得済みの通達と種別のうち、この日数より古い文書があるものだけ",
    },
    acceptShrink: { type: "boolean", description: "索引や本文の急な減少を、障害ではなく本当の変更として受け入れる" },
  },
  async run(args, { library, observer }) {
    const { sources, taxonomies } = selection(args);
    const { origin } = library;
    const [{ crawl }, { SiteClient }] = await Promise.all([
      import("../crawl/crawl.ts"),
      import("../crawl/http/client.ts"),
    ]);
    const site = new SiteClient({ origin, rate: args.rate, waitsWhenLimited: true, onWait: observer?.onWait });
    const options = { taxonomies, refresh: args.refresh, acceptsShrink: args.acceptShrink, ...observer };
    const { kinds, requests, missing, failures, unplaced, finished } = await library.load((store) =>
      crawl(store, site, { ...options, sources: sources.filter((source) => isDue(store, source, args.olderThan)) }),
    );
    const retry = finished
      ? "取得できなかったページの保存済みの内容は、そのまま残っています。"
      : "取得を続けられないため中断しました。原因は failures にあります。同じコマンドで続きから再開できます。";
    return {
      ok: failures.length === 0,
      ...totalOf(Object.values(kinds)),
      finished,
      requests,
      kinds,
      failures,
      unplaced,
      missing_urls: missing,
      hint: failures.length > 0 ? retry : undefined,
      origin,
      db_path: shownPath(library.location.path),
    };
  },
});

function isDue(store: Store, { kind, taxonomy }: Collection, olderThan: number | undefined): boolean {
  if (olderThan === undefined) return true;
  const isOld = (fetchedAt: string): boolean => Date.now() - Date.parse(fetchedAt) > olderThan * DAY_MS;
  return catalogOf(store, kind).groups.some(
    (group) => (!taxonomy || group.taxonomy === taxonomy) && group.oldest && isOld(group.oldest),
  );
}

type Narrowing = Partial<Record<"kind" | "book" | "topic" | "taxonomy", string>> & { olderThan?: number };

function selection({ kind, book, topic, taxonomy, olderThan }: Narrowing): {
  sources: Collection[];
  taxonomies: Partial<Record<KindName, string[]>>;
} {
  const implied = [book !== undefined && "tsutatsu", topic !== undefined && "qa"].filter(Boolean).join();
  const kinds = kindsIn(kind ?? ((taxonomy === undefined && implied) || undefined));
  for (const [flag, value, owner] of [
    ["book", book, "tsutatsu"],
    ["topic", topic, "qa"],
  ] as const) {
    if (value !== undefined && !kinds.includes(owner))
      throw invalid(flag, value, `--${flag} は ${owner} を絞るオプションです`, `種別に ${owner} を加えてください。`);
  }
  const taxonomies = { ...foldersByKind("taxonomy", taxonomy, kinds), ...foldersByKind("topic", topic, ["qa"]) };
  const books = book === undefined ? undefined : booksIn(book);
  const isEverything = kind === undefined || listOf(kind).includes("all") || olderThan !== undefined;
  const sources = kinds
    .flatMap((each) => kindNamed(each).collections)
    .filter((source) => {
      if (source.book) return books?.includes(source.book) ?? (source.book.basic || isEverything);
      const wanted = taxonomies[source.kind];
      return !wanted || (source.taxonomy ? wanted.includes(source.taxonomy) : wanted.length > 0);
    });
  return { sources: sources.sort((a, b) => mostUsedFirst(a) - mostUsedFirst(b)), taxonomies };
}

function mostUsedFirst({ kind, book }: Collection): number {
  return ORDER_OF_USE.indexOf(book?.basic ? "basic" : kind);
}

/** A bare value narrows every kind that has folders, and `kind:value` that kind alone. */
function foldersByKind(flag: string, list: string | undefined, kinds: KindName[]): Partial<Record<KindName, string[]>> {
  const narrowed: Partial<Record<KindName, string[]>> = {};
  if (list === undefined) return narrowed;
  for (const item of unlessEmpty(listOf(list)) ?? [""]) {
    const [, only, value = ""] = /^(?:([\w-]+):)?(.*)$/.exec(item) ?? [];
    const owners = kinds.filter((each) => each !== "tsutatsu" && (!only || only === each));
    const allowed = [...new Set(owners.flatMap((each) => kindNamed(each).taxonomies))];
    const folder = owners.includes("bunshokaitou") ? headOfficeSpelling(value) : value;
    if (!allowed.includes(folder))
      throw invalid(
        flag,
        item,
        allowed.length > 0 ? oneOf(allowed) : "税目で絞れる種別が指定されていません",
        "通達は --book で絞ります。",
      );
    for (const each of owners)
      narrowed[each] = [...(narrowed[each] ?? []), ...kindNamed(each).taxonomies.filter((name) => name === folder)];
  }
  return narrowed;
}
