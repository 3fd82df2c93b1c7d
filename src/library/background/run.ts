import { crawl } from "../../crawl/crawl.ts";
import { SiteClient } from "../../crawl/http/client.ts";
import type { Collection } from "../../model/kind.ts";
import type { Site } from "../../model/site.ts";
import { kindNamed, SITES } from "../../sources/index.ts";
import { changeJob, type DownloadJob, jobOf } from "../../store/download-job.ts";
import type { Store } from "../../store/store.ts";
import { expectedRequests } from "./estimate.ts";
import { ended, pendingOf } from "./job.ts";

/**
 * A crawl reads all its indexes before any document, and ranks well only once it has ended. So a site is taken in
 * stages of about this many requests: the first documents are there in seconds, and the most used rank well early.
 */
const STAGE_REQUESTS = 1300;
const LOOK_AGAIN_MS = 250;

/** Works through the open job, with whatever is added to it meanwhile, and records how it ended. */
export async function runJob(store: Store, dbPath: string, signal: AbortSignal): Promise<void> {
  const atWork = new Map<Site, Promise<unknown>>();
  const clients = new Map<Site, SiteClient>();

  async function runStage(site: Site, job: DownloadJob, collections: Collection[]): Promise<void> {
    const origin = job.origins[site.name] as string;
    const known = clients.get(site);
    const client = known?.origin === origin ? known : new SiteClient({ site, origin, waitsWhenLimited: true });
    clients.set(site, client);
    const { since, attachmentsOf } = job;
    const { finished, failures } = await crawl(store, [client], { collections, attachmentsOf, since, signal });
    changeJob(dbPath, (now) => {
      if (now?.state !== "open") return undefined;
      const idsOf = (some: Collection[]): string[] => some.map(({ id }) => id);
      const earlier = now.failures.filter(({ url }) => !failures.some((each) => each.url === url));
      return {
        ...now,
        done: [...now.done, ...(finished ? idsOf(collections) : [])],
        unreached: [...now.unreached, ...(finished ? [] : idsOf(pendingAt(site, now)))],
        failures: [...earlier, ...failures],
      };
    });
  }

  for (let job = jobOf(dbPath); job?.state === "open"; job = jobOf(dbPath)) {
    for (const site of SITES.filter((each) => !atWork.has(each))) {
      const stage = nextStage(site, job);
      if (stage.length > 0)
        atWork.set(
          site,
          runStage(site, job, stage).then(() => atWork.delete(site)),
        );
    }
    if (atWork.size > 0) await Promise.race([...atWork.values(), Bun.sleep(LOOK_AGAIN_MS)]);
    else
      changeJob(dbPath, (now) =>
        now?.state === "open" && pendingOf(now).length === 0
          ? ended(now, now.failures.length > 0 ? "failed" : "finished")
          : undefined,
      );
  }
}

function pendingAt(site: Site, job: DownloadJob): Collection[] {
  return pendingOf(job).filter(({ kind }) => kindNamed(kind).site === site);
}

function nextStage(site: Site, job: DownloadJob): Collection[] {
  const stage: Collection[] = [];
  let requests = 0;
  for (const collection of pendingAt(site, job)) {
    if (requests >= STAGE_REQUESTS) break;
    stage.push(collection);
    requests += expectedRequests(collection, job);
  }
  return stage;
}
