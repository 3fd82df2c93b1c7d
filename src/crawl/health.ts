import { resolveLink } from "../formats/html/links.ts";
import { hrefsOf, type ParsedPage, parsePage } from "../formats/html/parse.ts";
import type { Collection } from "../model/kind.ts";
import { COLLECTIONS, kindNamed } from "../sources/index.ts";
import { BOOKS, contentsPath } from "../sources/nta/circulars/books.ts";
import { NTA_LAYOUT } from "../sources/nta/pages/layout.ts";
import { readIndex } from "../sources/nta/pages/listing.ts";
import { causeOf, NtaError } from "../support/errors.ts";
import { folderOf, isPage } from "../support/paths.ts";
import type { SiteClient } from "./http/client.ts";
import { readEntry } from "./read.ts";

export interface Check {
  name: string;
  ok: boolean;
  /** What changed, if the check failed. */
  detail: string;
  url?: string;
}

const MENU = "/law/tsutatsu/menu.htm";
const SAMPLES_TRIED = 3;

/** Whether the site still has the shape that we parse: the menu, every circular's contents, and a page of each kind. */
export async function checkSite(site: SiteClient): Promise<Check[]> {
  try {
    await site.readRobots();
  } catch (error) {
    return [{ name: "サイトへの接続", url: `${site.origin}/robots.txt`, ok: false, detail: causeOf(error) }];
  }
  const checks: Check[] = [];
  let isReachable = true;
  const check = async (
    name: string,
    path: string,
    inspect: (page: ParsedPage) => string | Promise<string>,
  ): Promise<void> => {
    if (!isReachable) return;
    const url = site.origin + path;
    try {
      const page = await pageAt(site, path);
      const detail = page ? await inspect(page) : "ページがありません。移動した可能性があります";
      checks.push({ name, url, ok: page !== undefined, detail });
    } catch (error) {
      checks.push({ name, url, ok: false, detail: causeOf(error) });
      isReachable = !(error instanceof NtaError && error.fields.retryable);
    }
  };
  await check("法令解釈通達のメニュー", MENU, checkMenu);
  for (const source of COLLECTIONS.filter((each) => each.book || each === kindNamed(each.kind).collections[0])) {
    const isSampled = !source.book || source.book.basic;
    await check(source.label, source.indexes[0] as string, (page) => checkSource(site, source, page, isSampled));
  }
  return checks;
}

/** The Agency moves a circular to a new folder, sozoku to sozoku2, and leaves the old one standing. */
function checkMenu(menu: ParsedPage): string {
  const links = hrefsOf(menu);
  const moved = BOOKS.filter(({ contents }) => contents.startsWith("kihon/")).flatMap((book) => {
    const folder = folderOf(contentsPath(book));
    const stem = folder.replace(/(?:\d+|_new)?\/$/, "");
    const related = links.filter((href) => href.startsWith(stem) && !href.includes("/kaisei/"));
    if (related.some((href) => folderOf(href) === folder)) return [];
    return related.length > 0
      ? `${book.abbr}が ${folder} から ${related[0]} に移動しています`
      : `${book.abbr}（${folder}）へのリンクがありません`;
  });
  if (moved.length > 0) throw new Error(moved.join("。"));
  return "基本通達は元の場所にあります";
}

async function checkSource(
  site: SiteClient,
  source: Collection,
  index: ParsedPage,
  isSampled?: boolean,
): Promise<string> {
  let { entries, subindexes } = readIndex(index, source);
  const subindex = subindexes[0] && (await pageAt(site, subindexes[0]));
  if (subindex) entries = readIndex(subindex, source).entries;
  if (!isSampled) return `${entries.length} ページが載っています`;
  const samples = entries.filter(({ path, scopes }) => isPage(path) && (!source.book || scopes));
  for (const entry of samples.slice(0, SAMPLES_TRIED)) {
    const page = await pageAt(site, entry.path);
    if (!page) continue;
    const { documents, unplaced } = readEntry(source, entry, { page, parts: [], missingParts: [] });
    if (unplaced.length > 0 || documents.every(({ appendix }) => appendix))
      throw new Error(`${entry.path} の条項を読み取れません`);
    return `${entries.length} ページが載っていて、${entry.path} を読めました`;
  }
  throw new Error("索引に載っているページがどれも開けません");
}

async function pageAt(site: SiteClient, path: string): Promise<ParsedPage | undefined> {
  const answer = await site.get(path);
  if (answer.status !== "ok") return undefined;
  if (folderOf(answer.location) !== folderOf(path)) throw new Error(`${path} が ${answer.location} に移動しています`);
  try {
    return parsePage({ body: answer.body, path }, NTA_LAYOUT, (href, base) => resolveLink(href, base, site.host));
  } catch (error) {
    throw new Error(`${path} を読み取れません（${causeOf(error)}）`);
  }
}
