import type { Collection } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import { finishLoad } from "../store/finish-load.ts";
import { checkHost } from "../store/origin.ts";
import type { Store } from "../store/store.ts";
import { writeDocumentsAtLength } from "../store/writer.ts";
import { sumOf } from "../support/arrays.ts";
import type { SiteClient } from "./http/client.ts";
import { type CrawlReport, emptyReport } from "./report.ts";
import { type CrawlOptions, SiteCrawl } from "./site-crawl.ts";

/** Downloads collections, each from the client of its site. Sites are crawled at the same time, each at its own pace. */
export async function crawl(store: Store, clients: SiteClient[], options: CrawlOptions): Promise<CrawlReport> {
  for (const { site, origin } of clients) checkHost(store, site, origin);
  const collectionsOf = ({ site }: SiteClient): Collection[] =>
    options.collections.filter(({ kind }) => kindNamed(kind).site === site);
  const report = emptyReport(clients.flatMap(collectionsOf));
  const totalOf = (count: "done" | "total" | "requests"): number => sumOf(crawls, (each) => each[count]);
  const onEntry = (label: string): void =>
    options.onProgress?.({ label, done: totalOf("done"), total: totalOf("total"), requests: totalOf("requests") });
  const crawls: SiteCrawl[] = clients.flatMap((client) => {
    const collections = collectionsOf(client);
    return collections.length > 0 ? new SiteCrawl(store, client, { ...options, collections }, report, onEntry) : [];
  });
  await Promise.all(crawls.map((each) => each.run()));
  if (totalOf("total") > 0) await writeDocumentsAtLength(store, finishLoad);
  return { ...report, requests: totalOf("requests") };
}
