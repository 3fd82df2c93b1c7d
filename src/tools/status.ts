import { type Coverage, coverageOf, type Freshness, freshnessOf } from "../library/coverage.ts";
import { dbName, type MissingData, NO_DOCUMENTS, unusableCause } from "../library/db-errors.ts";
import { downloadAction, downloadFor } from "../library/downloads.ts";
import type { Library } from "../library/library.ts";
import type { KindName } from "../model/document.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";
import { NTA } from "../sources/nta/site.ts";
import { catalogOf, type DocumentGroup } from "../store/catalog.ts";
import { collectionsOf } from "../store/entries.ts";
import { commandFor, shownPath } from "../store/location.ts";
import { isVacant } from "../store/open.ts";
import { originOf, recordedOrigin, sitesOf } from "../store/origin.ts";
import { SCHEMA_VERSION } from "../store/schema.ts";
import type { Store } from "../store/store.ts";
import { sumOf } from "../support/arrays.ts";
import { VERSION } from "../support/version.ts";
import { defineTool } from "./definition/tool.ts";

export const status = defineTool({
  name: "nta_status",
  usage: "status",
  examples: ["status --text"],
  title: "DB の場所と中身を表示する",
  description: "DB の種別ごとの件数・網羅状況・鮮度と、nta_download の進み具合・残り時間・結果を返す。",
  help: "DB のパスとそれを決めた設定、種別ごとの件数・網羅状況・鮮度と、チャットから始めた取得の進み具合を表示します。DB が無くても作りません。",
  group: "load",
  params: {},
  async run(_args, { library }) {
    const { location } = library;
    const about = { version: VERSION, db_path: shownPath(location.path), setting: location.setting };
    const ifMissing: MissingData = { ...NO_DOCUMENTS, code: "DB_UNUSABLE", error: `${dbName(location)}を使えません` };
    const kindsOf = (store?: Store): Record<string, KindStatus> =>
      Object.fromEntries(KIND_NAMES.map((kind) => [kind, kindStatus(store, kind, library)]));
    const { actionsToFinish, downloadStanding } = await import("../library/background/standing.ts");
    try {
      return await library.read(ifMissing, (store) => ({
        ...about,
        state: "ready",
        download: downloadStanding(store, library),
        schema_version: SCHEMA_VERSION,
        origin: recordedOrigin(store, NTA),
        sites: sitesOf(store).map((site) => ({ name: site.name, origin: originOf(store, site), credit: site.credit })),
        kinds: kindsOf(store),
        hint: undefined,
        next_actions: actionsToFinish(store, library),
      }));
    } catch (error) {
      const state = unusableCause(error)?.state;
      if (!isVacant(state)) throw error;
      return {
        ...about,
        state,
        download: undefined,
        sites: [],
        kinds: kindsOf(),
        hint: `まだ文書がありません。\`${commandFor(location, "download")}\` で投入できます。`,
        next_actions: [downloadAction(location, "download")],
      };
    }
  },
});

interface KindStatus {
  count: number;
  appendices?: number;
  withdrawn: number;
  books?: Record<string, number>;
  coverage: Coverage;
  freshness: Freshness;
}

function kindStatus(store: Store | undefined, kind: KindName, library: Library): KindStatus {
  const groups = store ? catalogOf(store, kind).groups : [];
  const counted = (group: DocumentGroup): number => group.count - group.appendices;
  const books = (store ? collectionsOf(store, kindNamed(kind)) : []).flatMap(({ taxonomy: book }) => {
    const count = sumOf(
      groups.filter(({ taxonomy }) => taxonomy === book),
      counted,
    );
    return count > 0 ? [[book, count]] : [];
  });
  return {
    count: sumOf(groups, counted),
    ...(kindNamed(kind).hasBooks && {
      appendices: sumOf(groups, ({ appendices }) => appendices),
      books: Object.fromEntries(books),
    }),
    withdrawn: sumOf(groups, ({ withdrawn }) => withdrawn),
    coverage: store ? coverageOf(store, [kind], library) : { complete: false, unread_pages: 0, missing_pages: 0 },
    freshness: freshnessOf(groups, library.location, downloadFor(kind, groups)),
  };
}
