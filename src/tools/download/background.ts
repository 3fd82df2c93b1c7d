import { ask, isLoadedElsewhere, stopJob } from "../../library/background/job.ts";
import { type DownloadStanding, downloadStanding } from "../../library/background/standing.ts";
import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import type { Library } from "../../library/library.ts";
import type { Collection } from "../../model/kind.ts";
import { collectionRow } from "../../store/entries.ts";
import { IN_MEMORY } from "../../store/location.ts";
import { lockedByAnother } from "../../store/lock.ts";
import { checkHost } from "../../store/origin.ts";
import { NtaError } from "../../support/errors.ts";
import { originsByName, type Plan, planOf } from "./plan.ts";
import { selection } from "./selection.ts";

// The work of `nta_download` and `stop-download`.

type Asked = Partial<Record<"kind" | "book" | "law", string>>;

/** Records the job, has `attend` put a process to work on it, and says how it stands. */
export async function start(
  args: Asked,
  library: Library,
  attend: () => Promise<void>,
): Promise<{ started: boolean; skipped: Plan["skipped"] } & Partial<DownloadStanding>> {
  const { path } = library.location;
  const selected = selection(args);
  if (path === IN_MEMORY)
    throw new NtaError("DB_UNUSABLE", "メモリー上の DB には、バックグラウンドで取得できません", {
      hint: "HOUKI_NTA_DB_PATH にファイルのパスを指定してください。",
      retryable: false,
    });
  if (isLoadedElsewhere(path)) throw lockedByAnother();
  const { origins, skipped, collectionsIn } = await planOf(selected, library, args.law);
  (await library.openForWriting()).close();
  const collections = await library.read(NO_DOCUMENTS, (store) => {
    for (const [site, origin] of origins) checkHost(store, site, origin);
    // What is lacking comes before a check for changes. Attachments stay last, since the documents list them.
    const turnOf = ({ id, holdsAttachments }: Collection): number =>
      holdsAttachments ? 2 : Number(collectionRow(store, id).downloadedAt !== null);
    return collectionsIn(store).sort((a, b) => turnOf(a) - turnOf(b));
  });
  const wasOpen = ask(library, {
    collections,
    attachmentsOf: selected.attachmentsOf,
    origins: originsByName(origins),
  });
  await attend();
  return { started: !wasOpen, ...(await standingOf(library)), skipped };
}

export async function stop(library: Library): Promise<{ stopped: boolean } & Partial<DownloadStanding>> {
  const stopped = await stopJob(library.location.path);
  const standing = await standingOf(library);
  if (stopped) return { stopped, ...standing };
  const elsewhere = standing?.state === "busy" ? "端末の download や import は、その端末の Ctrl-C で止まります。" : "";
  return { stopped, message: `バックグラウンドで進んでいる取得はありません。${elsewhere}` };
}

function standingOf(library: Library): Promise<DownloadStanding | undefined> {
  return library.readIfUsable(NO_DOCUMENTS, (store) => downloadStanding(store, library));
}
