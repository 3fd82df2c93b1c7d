import type { SiteClient } from "../../crawl/http/client.ts";
import { type Page, PageCache } from "../../crawl/page-cache.ts";
import { imageTypeOf } from "../../formats/image.ts";
import { UnreadablePage } from "../../formats/unreadable.ts";
import { DAY_MS } from "../../japanese/dates.ts";
import { waitOnlyBriefly } from "../../store/images.ts";
import { originOf, recordOrigin } from "../../store/origin.ts";
import { pageBody } from "../../store/page-bodies.ts";
import { pageRow } from "../../store/pages.ts";
import type { PageRow } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import { withinMs } from "../../support/call.ts";
import { NtaError, unlessRefused } from "../../support/errors.ts";
import { isImage } from "../../support/paths.ts";
import { NO_DOCUMENTS } from "../db-errors.ts";
import { type SitePath, sitePathsOf } from "../documents/by-url.ts";
import type { Library } from "../library.ts";
import { warnNotKept, withClient, withStoreToKeepIn } from "../live.ts";

export interface ObtainedImage {
  body: Uint8Array;
  /** From the bytes: image/gif, image/png, image/jpeg or image/webp. */
  contentType: string;
  /** When the site last sent it, or said that it had not changed. */
  fetchedAt: string;
  /** It is our copy, and the site could not be asked about it or no longer has it. */
  isUnconfirmed?: boolean;
}

interface Kept extends SitePath {
  row: PageRow;
  body: Uint8Array;
  origin: string;
}

/** Someone who has a copy and no network waits this long, and then not again for a while. */
const RECHECK_MS = 3000;
const PAUSE_AFTER_FAILURE_MS = 60_000;

const pausedUntil = new Map<string, number>();

/**
 * An image of a document, by its full address: from the DB, or else from the site, and then it is kept. The Agency
 * replaces files under the same name, so a copy that is a day old is checked against the site first.
 */
export async function obtainImage(library: Library, url: string): Promise<ObtainedImage> {
  const known = await library.readIfUsable(NO_DOCUMENTS, (store) => {
    const places = placesOf(library, url, store);
    return { places, kept: places.map((place) => keptAt(store, place)).find(Boolean) };
  });
  const copy = known?.kept && (await imageOf(known.kept.row, known.kept.body));
  if (known?.kept && copy) return isRecent(known.kept.row) ? copy : recheck(library, known.kept, copy);
  const [place] = known?.places ?? placesOf(library, url);
  if (!place) {
    throw new NtaError(
      "OUT_OF_SCOPE",
      "収録元のサイトにある画像ファイルではないため、取得できません。出典のページで見てください",
      {
        retryable: false,
        detail: { url },
      },
    );
  }
  return fetchImage(library, place);
}

/** Sites that stand in for others can share a host, so the one whose whole origin fits comes first. */
function placesOf(library: Library, url: string, store?: Store): SitePath[] {
  const address = URL.parse(url);
  const originsOf = ({ site }: SitePath) => [store && originOf(store, site), library.originOf(site), site.origin];
  const fits = (place: SitePath): number => Number(originsOf(place).includes(address?.origin));
  return [
    ...(store ? sitePathsOf(url, (site) => originOf(store, site)) : []),
    ...sitePathsOf(url, (site) => library.originOf(site)),
  ]
    .filter(({ path }) => address && isImage(path))
    .sort((a, b) => fits(b) - fits(a));
}

function keptAt(store: Store, place: SitePath): Kept | undefined {
  const row = pageRow(store, place.site, place.path);
  const body = row && pageBody(store, row);
  return row && body && { ...place, row, body, origin: originOf(store, place.site) };
}

function isRecent({ checkedAt }: PageRow): boolean {
  return Math.abs(Date.now() - Date.parse(checkedAt)) < DAY_MS;
}

async function imageOf(
  { fetchedAt, checkedAt, missing }: PageRow,
  body: Uint8Array,
): Promise<ObtainedImage | undefined> {
  const contentType = await imageTypeOf(body);
  if (!contentType) return undefined;
  return { body, contentType, fetchedAt: fetchedAt ?? checkedAt, ...(missing ? { isUnconfirmed: true } : {}) };
}

async function recheck(library: Library, kept: Kept, copy: ObtainedImage): Promise<ObtainedImage> {
  const unconfirmed = { ...copy, isUnconfirmed: true };
  const origin = library.originOf(kept.site);
  // Another host's file of the same name says nothing of ours.
  if (!origin || new URL(origin).hostname !== new URL(kept.origin).hostname) return unconfirmed;
  const checked = withClient(kept.site, origin, async (client) => {
    if (Date.now() < (pausedUntil.get(origin) ?? 0)) return unconfirmed;
    return withinMs(RECHECK_MS, () => request(library, client, kept.path)).catch((error: unknown) => {
      if (error instanceof NtaError && error.fields.retryable)
        pausedUntil.set(origin, Date.now() + PAUSE_AFTER_FAILURE_MS);
      throw error;
    });
  });
  return (await unlessRefused(checked)) ?? unconfirmed;
}

function fetchImage(library: Library, { site, path }: SitePath): Promise<ObtainedImage> {
  return withClient(site, library.requiredOriginOf(site), (client) => request(library, client, path));
}

function request(library: Library, client: SiteClient, path: string): Promise<ObtainedImage> {
  const cacheOn = (store: Store): PageCache => new PageCache(store, client);
  return withStoreToKeepIn(library, client, cacheOn, async (pages) => {
    const page = await pages.get(path).catch((error: unknown) => {
      throw error instanceof UnreadablePage ? client.error("SOURCE_API_ERROR", error.message, path, false) : error;
    });
    const file = pages.fileOf(page);
    const image = file && (await imageOf(page.row, file.body));
    if (!image) {
      const message = `画像は${client.site.label}のサイトにありません（リンク切れ）`;
      throw client.error("DOC_NOT_FOUND", message, path, false, { status: page.missingCode });
    }
    keep(library, pages, page);
    return image;
  });
}

function keep(library: Library, pages: PageCache, page: Page): void {
  const { store, client } = pages;
  try {
    waitOnlyBriefly(store);
    store.write(() => {
      recordOrigin(store, client.site, client.origin);
      pages.accept(page)();
    });
  } catch (error) {
    warnNotKept(library, error);
  }
}
