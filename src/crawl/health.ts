import type { Collection } from "../model/kind.ts";
import type { Landmark, SiteFile } from "../model/site.ts";
import { COLLECTIONS, kindNamed } from "../sources/index.ts";
import { causeOf, NtaError } from "../support/errors.ts";
import { folderOf, isPdf } from "../support/paths.ts";
import { EntryReader } from "./entry-reader.ts";
import type { SiteClient } from "./http/client.ts";

export interface Check {
  name: string;
  ok: boolean;
  /** What changed, if the check failed. */
  detail: string;
  url?: string;
}

const SAMPLES_TRIED = 3;
const FILES_PER_SAMPLE = 2;

/** Whether a site still has the shape that we read: its landmarks, every book's contents, and an entry of each kind. */
export async function checkSite(client: SiteClient): Promise<Check[]> {
  const collections = COLLECTIONS.filter((each) => {
    const kind = kindNamed(each.kind);
    return (
      kind.site === client.site &&
      !each.holdsAttachments &&
      (each.book || each === (kind.collections.find(({ isSample }) => isSample) ?? kind.collections[0]))
    );
  });
  const landmarks = collections.map((collection) => ({
    name: collection.label,
    path: collection.indexes[0] as string,
    mayBeAbsent: collection.toleratesDeadIndexes === true,
    check: (index: SiteFile) => checkCollection(client, collection, index),
  }));
  const checks: Check[] = [];
  try {
    await client.readRobots();
  } catch (error) {
    return [
      { name: `${client.site.label}への接続`, url: `${client.origin}/robots.txt`, ok: false, detail: causeOf(error) },
    ];
  }
  const places: (Landmark & { mayBeAbsent?: boolean })[] = [...(client.site.landmarks ?? []), ...landmarks];
  for (const { name, path, check, mayBeAbsent = false } of places) {
    const url = client.origin + path;
    try {
      const file = await fileAt(client, path);
      const absent = mayBeAbsent
        ? "索引がありません。download はリンク切れとして数えます"
        : "ページがありません。移動した可能性があります";
      checks.push({ name, url, ok: file !== undefined || mayBeAbsent, detail: file ? await check(file) : absent });
    } catch (error) {
      checks.push({ name, url, ok: false, detail: causeOf(error) });
      if (error instanceof NtaError && error.fields.retryable) break;
    }
  }
  return checks;
}

async function checkCollection(client: SiteClient, collection: Collection, index: SiteFile): Promise<string> {
  const { readIndex } = kindNamed(collection.kind);
  const { book } = collection;
  let { entries, subindexes } = await readIndex(index, collection);
  const subindex = entries.length === 0 && subindexes[0] && (await fileAt(client, subindexes[0]));
  if (subindex) entries = (await readIndex(subindex, collection)).entries;
  if (collection.listsCurrentEdition && !entries.some(({ path }) => isPdf(path)))
    throw new Error("PDF へのリンクが見つかりません");
  if (book && !book.basic) return `${entries.length} ページが載っています`;
  const reader = new EntryReader(collection, entries);
  for (const entry of entries.filter(({ scopes }) => !book || scopes).slice(0, SAMPLES_TRIED)) {
    let files = 0;
    const reading = await reader.read(entry, async (path) =>
      ++files > FILES_PER_SAMPLE ? undefined : fileAt(client, path),
    );
    if (!reading || files === 0) continue;
    if (reading.unplaced?.length || reading.documents.every(({ appendix }) => appendix))
      throw new Error(`${entry.path} の条項を読み取れません`);
    return `${entries.length} ページが載っていて、${entry.path} を読めました`;
  }
  throw new Error("索引に載っているページがどれも開けません");
}

async function fileAt(client: SiteClient, path: string): Promise<SiteFile | undefined> {
  const answer = await client.get(path);
  if (answer.status !== "ok") return undefined;
  if (folderOf(answer.location) !== folderOf(path)) throw new Error(`${path} が ${answer.location} に移動しています`);
  const file = { path, body: answer.body, contentType: answer.type, site: client.site, origin: client.origin };
  await client.site.glanceAt?.(file).catch((error: unknown) => {
    throw new Error(`${path} を読み取れません（${causeOf(error)}）`);
  });
  return file;
}
