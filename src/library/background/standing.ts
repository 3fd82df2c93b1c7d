import { dayInJapan } from "../../japanese/dates.ts";
import { withCommas } from "../../japanese/numerals.ts";
import type { KindName } from "../../model/document.ts";
import type { Collection } from "../../model/kind.ts";
import type { Site } from "../../model/site.ts";
import { COLLECTIONS, collectionsByIds, kindNamed } from "../../sources/index.ts";
import { type DownloadJob, jobOf } from "../../store/download-job.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import type { NextAction } from "../../support/errors.ts";
import { downloadAction, downloadOfCollections } from "../downloads.ts";
import type { Library } from "../library.ts";
import { type Estimate, estimateOf } from "./estimate.ts";
import { isAttended, isDownloadedAfter, isLoadedElsewhere, isUnderWay, mayResume } from "./job.ts";

/** How the background download stands, or how the last one ended. */
export interface DownloadStanding {
  /** `busy`: a download or import in a terminal has the DB. `paused`: no server is at work on it. */
  state: "running" | "paused" | "busy" | "finished" | "failed" | "stopped";
  message: string;
  kinds?: KindName[];
  started_at?: string;
  ended_at?: string;
  percent?: number;
  current?: string[];
  estimated_requests_left?: number;
  estimated_seconds_left?: number;
  /** Kinds that were asked for and not gone through to the end. */
  unfinished_kinds?: KindName[];
  /** The sites that stopped answering, by their names in `status`. */
  unreachable_sites?: string[];
  failed?: number;
  failures?: DownloadJob["failures"];
}

const MOST_FAILURES = 20;

export function downloadStanding(store: Store, library: Library): DownloadStanding | undefined {
  const { path } = library.location;
  // In this order, a downloader that is just ending is not taken for a pause.
  const isRunning = isAttended(path);
  const job = relevantJob(store, library);
  if (!isRunning && isLoadedElsewhere(path)) {
    const waiting = job && mayResume(job, library) ? "バックグラウンドの取得は、その後に再開します。" : "";
    const message = `端末で実行中の download か import が、この DB に書き込んでいます。その間も検索できます。${waiting}`;
    return { state: "busy", message };
  }
  if (!job) return undefined;
  const state = job.state === "open" ? (isRunning ? "running" : "paused") : job.state;
  const estimate = estimateOf(store, job);
  const unfinished = kindsOf(unfinishedOf(job));
  const ahead = job.state === "open" ? estimate : undefined;
  return {
    state,
    message: progressMessage(state, job, estimate, library) + failureMessage(job),
    kinds: kindsOf(askedOf(job)),
    started_at: job.startedAt,
    ended_at: job.endedAt,
    percent: unfinished.length > 0 ? estimate.percent : 100,
    current: isRunning ? ahead?.current.map(({ label }) => label) : undefined,
    estimated_requests_left: ahead?.requests,
    estimated_seconds_left: ahead?.seconds,
    unfinished_kinds: unlessEmpty(unfinished),
    unreachable_sites: unlessEmpty(sitesDown(job).map(({ name }) => name)),
    failed: job.failures.length,
    failures: unlessEmpty(job.failures.slice(0, MOST_FAILURES)),
  };
}

/** The download that finishes a job which nothing will finish unasked. */
export function actionsToFinish(store: Store, library: Library): NextAction[] | undefined {
  const job = relevantJob(store, library);
  if (!job || job.state === "finished" || isUnderWay(job, library)) return undefined;
  const collections = leftBy(job);
  // A statute that the user added is not among those of a plain download until its list has been read.
  const statutes = collections.filter(({ kind }) => kindNamed(kind).addedCollection);
  const hasAdded = statutes.some((each) => !COLLECTIONS.includes(each));
  const flag = hasAdded ? ` --law=${statutes.map(({ taxonomy }) => taxonomy)}` : "";
  return [downloadAction(library.location, downloadOfCollections(collections) + flag)];
}

/** The last job, unless a later download or import has gone through all that it left. */
function relevantJob(store: Store, library: Library): DownloadJob | undefined {
  const job = jobOf(library.location.path);
  if (!job?.endedAt || job.state === "finished") return job;
  const { endedAt } = job;
  return leftBy(job).every(({ id }) => isDownloadedAfter(store, id, endedAt)) ? undefined : job;
}

/** Where only single pages failed, they may lie in any collection. */
function leftBy(job: DownloadJob): Collection[] {
  return unlessEmpty(unfinishedOf(job)) ?? askedOf(job);
}

/** Any download checks the attachments that were read before, which is not asking for them. */
function askedOf({ collections, attachmentsOf }: DownloadJob): Collection[] {
  return collectionsByIds(collections).filter(({ holdsAttachments }) => !holdsAttachments || attachmentsOf.length > 0);
}

function unfinishedOf(job: DownloadJob): Collection[] {
  return askedOf(job).filter(({ id }) => !job.done.includes(id));
}

function progressMessage(
  state: DownloadStanding["state"],
  job: DownloadJob,
  { percent, seconds }: Estimate,
  library: Library,
): string {
  const left = `残り時間の目安は${duration(seconds)}です`;
  const day = dayInJapan(job.endedAt ?? job.startedAt);
  if (state === "running")
    return `バックグラウンドで取得しています（${percent}%）。${left}（ページ数の見込みとアクセス間隔からの概算で、サイトの応答が遅いと延びます）。その間も、取得済みの文書は検索できます。MCP クライアントを閉じると中断し、次に開くと続きから再開します。`;
  if (state === "paused")
    return `バックグラウンドの取得は ${percent}% で中断しています。${
      mayResume(job, library)
        ? `MCP サーバーが起動していれば、自動で再開します。${left}。`
        : "開始から日がたったか、取得元の設定が変わったため、自動では再開しません。"
    }`;
  if (state === "stopped")
    return `バックグラウンドの取得は ${day} に ${percent}% で止めました。もう一度始めると、続きから取得します。`;
  if (state === "finished") return `バックグラウンドの取得は ${day} に完了しました。`;
  return `${job.wasInTerminal ? "前回の download は" : "バックグラウンドの取得は"}、失敗を残して ${day} に終わりました。もう一度始めると、残りを取得します。`;
}

function failureMessage(job: DownloadJob): string {
  const labels = sitesDown(job).map(({ label }) => label);
  const down =
    labels.length > 0 ? `${labels.join("、")}のサイトを読めない状態が続いたため、そこからの取得は打ち切りました。` : "";
  return job.failures.length > 0 ? `${down}失敗は ${withCommas(job.failures.length)} 件です。` : "";
}

function sitesDown({ unreached }: DownloadJob): Site[] {
  return [...new Set(collectionsByIds(unreached).map(({ kind }) => kindNamed(kind).site))];
}

function kindsOf(collections: Collection[]): KindName[] {
  return [...new Set(collections.map(({ kind }) => kind))];
}

function duration(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  return minutes > 1 ? `約 ${minutes} 分` : " 1 分以内";
}
