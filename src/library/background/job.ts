import { DAY_MS } from "../../japanese/dates.ts";
import type { KindName } from "../../model/document.ts";
import type { Collection } from "../../model/kind.ts";
import { collectionsByIds, kindNamed } from "../../sources/index.ts";
import { changeJob, type DownloadJob, jobOf } from "../../store/download-job.ts";
import { collectionRow, isResumable } from "../../store/entries.ts";
import { isLocked } from "../../store/lock.ts";
import type { Store } from "../../store/store.ts";
import type { Library } from "../library.ts";

// The life of a background download's job: asked for, added to, resumed and ended.

type Request = Pick<DownloadJob, "origins"> & { collections: Collection[]; attachmentsOf: KindName[] };

const STOP_WAIT_MS = 10_000;

export function pendingOf({ collections, done, unreached }: DownloadJob): Collection[] {
  return collectionsByIds(collections.filter((id) => !done.includes(id) && !unreached.includes(id)));
}

/** Whether a process is at work on the job. */
export function isAttended(dbPath: string): boolean {
  return isLocked(dbPath, "download-lock");
}

/** Only a recent job is taken up unasked, and only under the settings with which it was asked for. */
export function mayResume(job: DownloadJob, library: Library): boolean {
  const sites = pendingOf(job).map(({ kind }) => kindNamed(kind).site);
  return (
    job.state === "open" &&
    isResumable(job.since) &&
    sites.every((site) => library.originOf(site) === job.origins[site.name])
  );
}

/** Whether the job is being worked on, or is about to be by this server. */
export function isUnderWay(job: DownloadJob, library: Library): boolean {
  return mayResume(job, library) || (job.state === "open" && isAttended(library.location.path));
}

/** Whether a download or an import in a terminal has the DB. It is asked twice, since a downloader may be just ending. */
export function isLoadedElsewhere(dbPath: string): boolean {
  return isLocked(dbPath) && !isAttended(dbPath) && isLocked(dbPath);
}

/** Opens a job, or adds to the one that is open. Returns whether one was. */
export function ask(library: Library, request: Request): boolean {
  const { path } = library.location;
  let wasOpen = false;
  changeJob(path, (last) => {
    const open = last && isUnderWay(last, library) ? last : undefined;
    wasOpen = open !== undefined;
    const now = new Date().toISOString();
    const ids = request.collections.map(({ id }) => id);
    // More attachments are more work in a collection that may be done.
    const hasMoreAttachments = request.attachmentsOf.some((kind) => !open?.attachmentsOf.includes(kind));
    const again = request.collections.filter((each) => each.holdsAttachments && hasMoreAttachments);
    return {
      state: "open",
      collections: [...new Set([...(open?.collections ?? []), ...ids])],
      done: open?.done.filter((id) => !again.some((each) => each.id === id)) ?? [],
      unreached: open?.unreached.filter((id) => !ids.includes(id)) ?? [],
      attachmentsOf: [...new Set([...(open?.attachmentsOf ?? []), ...request.attachmentsOf])],
      origins: { ...open?.origins, ...request.origins },
      startedAt: open?.startedAt ?? now,
      since: last && (open || isWorthContinuing(last)) ? last.since : now,
      failures: open?.failures ?? [],
    };
  });
  return wasOpen;
}

/** A page that always fails must not keep the others from being checked for long, so a retry has a day. */
function isWorthContinuing({ state, since, done, collections }: DownloadJob): boolean {
  if (state === "finished") return false;
  return done.length < collections.length ? isResumable(since) : Date.now() - Date.parse(since) < DAY_MS;
}

export function ended(job: DownloadJob, state: DownloadJob["state"]): DownloadJob {
  return { ...job, state, endedAt: new Date().toISOString() };
}

/** Ends the open job for a cause that lies with no page. */
export function giveUp(dbPath: string, error: string): void {
  changeJob(dbPath, (job) =>
    job?.state === "open" ? ended({ ...job, failures: [{ error }, ...job.failures] }, "failed") : undefined,
  );
}

/** Keeps the outcome of a terminal's download that a site cut short, for `status`. An open job is left to be resumed. */
export function recordOutage(
  store: Store,
  dbPath: string,
  { collections, startedAt, ...rest }: Request & Pick<DownloadJob, "startedAt" | "failures">,
): void {
  const ids = collections.map(({ id }) => id);
  const done = ids.filter((id) => isDownloadedAfter(store, id, startedAt));
  const hasFailed = ({ kind }: Collection): boolean =>
    rest.failures.some(({ url }) => url?.startsWith(`${rest.origins[kindNamed(kind).site.name]}/`));
  const unreached = collections.flatMap((each) => (hasFailed(each) && !done.includes(each.id) ? each.id : []));
  const job = { ...rest, collections: ids, done, unreached, startedAt, since: startedAt, wasInTerminal: true };
  changeJob(dbPath, (last) => (last?.state === "open" ? undefined : ended({ ...job, state: "open" }, "failed")));
}

export function isDownloadedAfter(store: Store, collection: string, time: string): boolean {
  return (collectionRow(store, collection).downloadedAt ?? "") > time;
}

/** Ends the open job, whichever server runs it, and waits for its process to let go of the DB. */
export async function stopJob(dbPath: string): Promise<boolean> {
  if (jobOf(dbPath)?.state !== "open") return false;
  changeJob(dbPath, (job) => (job?.state === "open" ? ended(job, "stopped") : undefined));
  const until = performance.now() + STOP_WAIT_MS;
  while (isAttended(dbPath) && performance.now() < until) await Bun.sleep(50);
  return true;
}
