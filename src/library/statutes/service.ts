import { LAWS } from "../../citations/law-names.ts";
import { statuteNamed } from "../../citations/statutes.ts";
import { dayInJapan, today } from "../../japanese/dates.ts";
import { foldWidth } from "../../japanese/fold.ts";
import type { ListedEdition } from "../../model/entry.ts";
import type { Collection } from "../../model/kind.ts";
import type { SiteFile } from "../../model/site.ts";
import { lawsIn, type Revisions, revisionsIn, titleSearchPath } from "../../sources/egov/api.ts";
import law from "../../sources/egov/law.kind.ts";
import { abbrOf, collectionOfLaw, LAW_ID, revisionsPath, type Statute } from "../../sources/egov/laws.ts";
import { EGOV } from "../../sources/egov/site.ts";
import { originOf } from "../../store/origin.ts";
import { pageRow, storedFile } from "../../store/pages.ts";
import type { PageRow } from "../../store/records.ts";
import { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { NO_DOCUMENTS } from "../db-errors.ts";
import type { Library } from "../library.ts";
import { lookUpLive } from "../live.ts";
import { knownStatute, loadedStatute } from "./stored.ts";

// What we ask of the service for someone who is waiting. Every answer is kept, and asked for again only if it may
// have changed.

export interface Held {
  file: SiteFile;
  fetchedAt: string;
  source: "db" | "live";
}

export interface CheckedRevisions extends Revisions {
  /** The list has every revision that the service knew of on this day. */
  checkedOn: string;
}

const MOST_CANDIDATES = 10;

/** A statute by its name, abbreviation or id. The service matches titles in part, so only a whole match counts. */
export async function findStatute(library: Library, typed: string): Promise<Statute | { candidates: string[] }> {
  const name = statuteNamed(typed) ?? typed.trim();
  const id = foldWidth(name).toUpperCase();
  const knownAs = async (key: string): Promise<Statute | undefined> =>
    (await library.readIfUsable(NO_DOCUMENTS, (store) => knownStatute(store, key))) ?? knownStatute(undefined, key);
  const known = await knownAs(LAW_ID.test(id) ? id : name);
  if (known) return known;
  if (LAW_ID.test(id)) {
    const title = (await revisionsOf(library, id, ""))?.title;
    return title ? { id, abbr: abbrOf(title) } : { candidates: [] };
  }
  const listedId = LAWS.find(({ formal }) => formal === name)?.id;
  if (listedId) return { id: listedId, abbr: abbrOf(name) };
  const path = titleSearchPath(name);
  const isNamed = ({ title, otherNames }: ReturnType<typeof lawsIn>[number]): boolean =>
    [title, ...otherNames].map(foldWidth).includes(foldWidth(name));
  const kept = await keptFile(library, path);
  const answer = kept && lawsIn(kept.file).some(isNamed) ? kept : await fetchFile(library, path, lawsIn);
  const found = answer ? lawsIn(answer.file) : [];
  const named = found.filter(isNamed);
  const inForce = named.filter(({ isRepealed }) => !isRepealed);
  const [only, ...others] = inForce.length > 0 ? inForce : named;
  if (!only) return { candidates: found.slice(0, MOST_CANDIDATES).map(({ title }) => title) };
  if (others.length === 0) return (await knownAs(only.id)) ?? { id: only.id, abbr: abbrOf(only.title) };
  const ids = named.map((each) => `${each.id}（${each.title}）`).join("、");
  throw invalid("law", typed, `この名前の法令が ${named.length} 件あります`, `法令 ID で指定してください: ${ids}`);
}

/**
 * A statute's revisions, from a list no older than the day `since` if the service can be reached, and else from the
 * newest that we have. Undefined if the service lacks the statute.
 */
export async function revisionsOf(library: Library, id: string, since: string): Promise<CheckedRevisions | undefined> {
  // A statute that is only looked at must not become one that `download` takes, so its list has a path of its own.
  const path = `${revisionsPath(id)}?response_format=json`;
  const [kept] = [await keptFile(library, path), await keptFile(library, revisionsPath(id))]
    .filter((each) => each !== undefined)
    .sort((a, b) => b.fetchedAt.localeCompare(a.fetchedAt));
  const isRecent = kept && dayInJapan(kept.fetchedAt) >= (since < today() ? since : today());
  const loaded = await library.readIfUsable(NO_DOCUMENTS, (store) => loadedStatute(store, id));
  const held = isRecent
    ? kept
    : await (loaded ? relist(library, loaded) : fetchFile(library, path, revisionsIn)).catch((error: unknown) => {
        if (!kept || !(error instanceof NtaError)) throw error;
        return kept;
      });
  return held && { ...revisionsIn(held.file), checkedOn: dayInJapan(held.fetchedAt) };
}

/** Reads a loaded statute's list as `download` would, so that its stored articles learn of any new revision. */
async function relist(library: Library, statute: Statute): Promise<Held | undefined> {
  const file = await lookUpLive(library, collectionOfLaw(statute), async (live) => {
    await live.fetchIndex();
    return live.keep(revisionsPath(statute.id), revisionsIn);
  });
  return file && { file, fetchedAt: new Date().toISOString(), source: "live" };
}

/** A revision's XML. `check` throws if it cannot be read, and then it is not kept. */
export async function revisionFile(
  library: Library,
  { path, updated }: ListedEdition,
  check: (file: SiteFile) => unknown,
): Promise<Held | undefined> {
  const kept = await keptFile(library, path, (row) => !updated || row.lastModified === updated);
  return kept ?? fetchFile(library, path, check, updated);
}

function keptFile(library: Library, path: string, isGood = (_row: PageRow) => true): Promise<Held | undefined> {
  return library.readIfUsable(NO_DOCUMENTS, (store) => {
    const row = pageRow(store, EGOV, path);
    const file = row && isGood(row) && storedFile(store, row, { site: EGOV, origin: originOf(store, EGOV) });
    return file && row.fetchedAt ? { file, fetchedAt: row.fetchedAt, source: "db" } : undefined;
  });
}

async function fetchFile(
  library: Library,
  path: string,
  check: (file: SiteFile) => unknown,
  updated?: string,
): Promise<Held | undefined> {
  const file = await lookUpLive(library, law.collections[0] as Collection, (live) => live.keep(path, check, updated));
  return file && { file, fetchedAt: new Date().toISOString(), source: "live" };
}
