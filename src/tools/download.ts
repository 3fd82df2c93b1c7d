import { totalOf } from "../crawl/report.ts";
import { DAY_MS } from "../japanese/dates.ts";
import type { Collection } from "../model/kind.ts";
import { KIND_NAMES } from "../sources/index.ts";
import { NTA } from "../sources/nta/site.ts";
import { catalogOf } from "../store/catalog.ts";
import { shownPath } from "../store/location.ts";
import type { Store } from "../store/store.ts";
import { worded } from "../support/audience.ts";
import { law } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";
import { selection } from "./download/selection.ts";

export const download = defineTool({
  name: "download",
  usage: "download <kind…>",
  examples: ["download tsutatsu tax-answer", "download tsutatsu --book 評基通", "download qa --topic shohi"],
  isShellOnly: true,
  reportsProgress: true,
  title: "文書を取得・更新する",
  description:
    "種別を省くとすべてを取得します。中断しても同じコマンドで続きから再開し、終わった後にもう一度実行すると更新を確かめます。取得中も検索できます。",
  group: "load",
  params: {
    kind: { type: "string", description: `取得する種別（${KIND_NAMES.join("、")}）` },
    book: {
      type: "string",
      isList: true,
      description: "取得する通達。カンマ区切り、または all（既定は基本通達 4 種）",
    },
    law: {
      ...law,
      description: "取得する法令。名前か法令 ID をカンマ区切りで（既定は主な税法 28 件と、これまでに加えたもの）",
    },
    topic: { type: "string", isList: true, description: "質疑応答事例を税目で絞る。カンマ区切り" },
    taxonomy: {
      type: "string",
      isList: true,
      description: "ほかの種別を税目のフォルダーで絞る。カンマ区切り。種別ごとに変えるときは tax-answer:shohi の形",
    },
    rate: {
      type: "number",
      minimum: 0.01,
      maximum: 5,
      description: "1 秒あたりのリクエスト数（既定は国税庁サイトで 2）",
    },
    pdfs: { type: "boolean", description: "文書の添付 PDF もすべて読んで、検索できるようにする（全体で約 400 MB）" },
    images: { type: "boolean", description: "文書の中の算式や図の画像もすべて取得する（全体で約 1,700 件）" },
    refresh: { type: "boolean", description: "変更の有無を問い合わせず、すべて取得し直す" },
    olderThan: {
      type: "integer",
      minimum: 0,
      description: "取得済みの通達と種別のうち、この日数より古い文書があるものだけ",
    },
    acceptShrink: { type: "boolean", description: "索引や本文の急な減少を、障害ではなく本当の変更として受け入れる" },
  },
  async run(args, { library, observer }) {
    const selected = selection(args);
    const { taxonomies, attachmentsOf } = selected;
    const [{ crawl }, { SiteClient }, { originsByName, planOf }, { recordOutage }] = await Promise.all([
      import("../crawl/crawl.ts"),
      import("../crawl/http/client.ts"),
      import("./download/plan.ts"),
      import("../library/background/job.ts"),
    ]);
    const { origins, skipped, collectionsIn } = await planOf(selected, library, args.law);
    const manners = { rate: args.rate, waitsWhenLimited: true, onWait: observer?.onWait };
    const clients = [...origins].map(([site, origin]) => new SiteClient({ site, origin, ...manners }));
    const options = {
      taxonomies,
      attachmentsOf,
      images: args.images,
      refresh: args.refresh,
      acceptsShrink: args.acceptShrink,
      ...observer,
    };
    const { kinds, images, requests, missing, failures, unplaced, unfollowed, finished } = await library.load(
      async (store) => {
        const startedAt = new Date().toISOString();
        const collections = collectionsIn(store).filter((each) => isDue(store, each, args.olderThan));
        const report = await crawl(store, clients, { ...options, collections });
        if (!report.finished) {
          const asked = { collections, attachmentsOf, origins: originsByName(origins) };
          recordOutage(store, library.location.path, { ...asked, startedAt, failures: report.failures });
        }
        return report;
      },
    );
    const retry = finished
      ? "取得できなかったページの保存済みの内容は、そのまま残っています。"
      : `取得を続けられないため中断しました。${worded({ programs: "原因は failures にあります。", people: "" })}同じコマンドで続きから再開できます。`;
    return {
      ok: failures.length === 0,
      ...totalOf(Object.values(kinds)),
      finished,
      requests,
      kinds,
      images,
      failures,
      unplaced,
      unfollowed,
      skipped,
      missing_urls: missing,
      hint: failures.length > 0 ? retry : undefined,
      origin: library.originOf(NTA),
      db_path: shownPath(library.location.path),
    };
  },
});

export const stopDownload = defineTool({
  name: "stop-download",
  usage: "stop-download",
  examples: ["stop-download --text"],
  group: "load",
  isShellOnly: true,
  title: "チャットから始めた取得を止める",
  description: "MCP サーバーがバックグラウンドで進めている取得を止めます。取得済みの文書は残ります。",
  params: {},
  run: async (_args, { library }) => (await import("./download/background.ts")).stop(library),
});

function isDue(store: Store, { kind, taxonomy }: Collection, olderThan: number | undefined): boolean {
  if (olderThan === undefined) return true;
  const isOld = (fetchedAt: string): boolean => Date.now() - Date.parse(fetchedAt) > olderThan * DAY_MS;
  return catalogOf(store, kind).groups.some(
    (group) => (!taxonomy || group.taxonomy === taxonomy) && group.oldest && isOld(group.oldest),
  );
}
