import { isUnderWay } from "../library/background/job.ts";
import type { Coverage } from "../library/coverage.ts";
import { OTHER_ENVIRONMENT } from "../library/db-errors.ts";
import { downloadOfCollections, WORDS } from "../library/downloads.ts";
import type { Library } from "../library/library.ts";
import { ATTACHMENTS, collectionsByIds, kindNamed } from "../sources/index.ts";
import { type DownloadJob, jobOf } from "../store/download-job.ts";
import type { NextAction } from "../support/errors.ts";
import { selection } from "../tools/download/selection.ts";

// The tools suggest commands, which someone with only a chat cannot run. A server offers its own download beside them.

/** What the answer of a tool across kinds says of the DB's gaps. */
export interface Answer {
  hint?: string;
  coverage?: Coverage;
  /** The count of a draft's citations by status. */
  summary?: { not_loaded?: number };
  /** The errors of single citations, where several were asked for. A download has a count here. */
  failed?: Answer[] | number;
  next_actions?: (NextAction & { [WORDS]?: string })[];
}

type Wanted = Partial<Record<"kind" | "book" | "law", string>>;

export const WATCH: NextAction = { action: "nta_status", reason: "取得の進み具合と残り時間が分かります", example: {} };
const UNDER_WAY = "いまバックグラウンドで取得しているため、DB はまだ一部だけです。";
const FROM_CHAT = "端末が無くても、nta_download で取得を始められます。";
const ADD = "足りない文書は、nta_download で取得できます。";
/** A sentence that suggests a download in a terminal. */
const COMMAND = /[^。`]*`[^`]*houki-nta download[^`]*`[^。]*。/g;

/** The answer, with the download that would fill what it lacked, or with word of the one that is filling it. */
export function withOffers(answer: Answer, library: Library): Answer {
  const { hint = "", coverage, next_actions: actions = [] } = answer;
  const wanted = wantedBy(answer);
  if (!wanted && coverage?.complete !== false) return answer;
  const last = jobOf(library.location.path);
  const job = last && isUnderWay(last, library) ? last : undefined;
  const isOffered = wanted && !(job && covers(job, wanted, library));
  if (!job && !isOffered) return answer;
  const offers = job ? [WATCH] : [];
  if (isOffered) offers.push({ action: "nta_download", reason: "バックグラウンドで取得できます", example: wanted });
  // The offers stand before the command that does the same, and after whatever helps sooner.
  const at = actions.findIndex((action) => action[WORDS]);
  const offered = actions.toSpliced(at < 0 ? actions.length : at, 0, ...offers);
  // Whoever has downloaded into this DB from a chat has not mistaken it for another.
  const own = last && !last.wasInTerminal ? hint.replace(OTHER_ENVIRONMENT, "") : hint;
  if (!job) return { ...answer, hint: own + (own.search(COMMAND) < 0 ? ADD : FROM_CHAT), next_actions: offered };
  // A command would now be refused, since the download has the DB.
  return {
    ...answer,
    hint: UNDER_WAY + own.replace(COMMAND, "") + (isOffered ? ADD : ""),
    coverage: coverage && { ...coverage, note: coverage.note?.replace(COMMAND, "") },
    next_actions: offered.filter((action) => !(WORDS in action)),
  };
}

/** A search that found its answer in a partial DB calls for no download. One that did not has a hint. */
function wantedBy({ hint, coverage, summary, next_actions }: Answer): Wanted | undefined {
  const words = next_actions?.find((action) => action[WORDS])?.[WORDS];
  if (words) return wantedIn(words);
  if (hint && coverage?.not_loaded) return wantedIn(downloadOfCollections(collectionsByIds(coverage.not_loaded)));
  return summary?.not_loaded ? {} : undefined;
}

/** The arguments that do what `download tsutatsu --book=評基通` does. */
function wantedIn(words: string): Wanted {
  const [, ...rest] = words.replace("--pdfs", ATTACHMENTS.kind).split(" ");
  const flags = rest.flatMap((word) => (word.startsWith("--") ? [word.slice(2).split("=")] : []));
  return { kind: rest.filter((word) => !word.startsWith("--")).join() || undefined, ...Object.fromEntries(flags) };
}

function covers(job: DownloadJob, wanted: Wanted, library: Library): boolean {
  const { collections, attachmentsOf } = selection(wanted);
  return (
    wanted.law === undefined &&
    attachmentsOf.length <= job.attachmentsOf.length &&
    collections.every(({ id, kind }) => job.collections.includes(id) || !library.mayContact(kindNamed(kind).site))
  );
}
