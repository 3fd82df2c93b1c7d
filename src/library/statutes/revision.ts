import type { StatuteReference } from "../../citations/statutes.ts";
import { today } from "../../japanese/dates.ts";
import type { Document } from "../../model/document.ts";
import type { ComingChange } from "../../model/edition.ts";
import type { ListedEdition } from "../../model/entry.ts";
import type { SiteFile } from "../../model/site.ts";
import { documentsIn } from "../../sources/egov/documents.ts";
import { type Statute, titleOf } from "../../sources/egov/laws.ts";
import { editionOf } from "../../sources/egov/read.ts";
import { EGOV } from "../../sources/egov/site.ts";
import { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { NO_DOCUMENTS } from "../db-errors.ts";
import type { Library } from "../library.ts";
import type { OpenedDocument } from "../opened.ts";
import { absentFromLoaded, absentFromRevision, openOnly, severalMeant } from "./absence.ts";
import { couldBeMeant, describe, likeliest } from "./match.ts";
import { findStatute, revisionFile, revisionsOf } from "./service.ts";
import { loadedStatute, storedProvisions } from "./stored.ts";

/** The service has no text from before this day. */
const FIRST_DAY = "2017-04-01";

type Named = StatuteReference & { name: string };

/** A provision as it stood on a day or, without one, as the service has it in force now. */
export async function openRevision(library: Library, typed: Named, day?: string): Promise<OpenedDocument> {
  if (day && day < FIRST_DAY)
    throw invalid(
      "asOf",
      day,
      `法令は ${FIRST_DAY} 以降の日付で指定してください`,
      `${EGOV.label}に、それより前の条文はありません。`,
    );
  const orUnknown = <Result>(asked: Promise<Result>): Promise<Result> =>
    asked.catch((error: unknown) => Promise.reject(notHeld(error, typed, day)));
  const statute = await orUnknown(findStatute(library, typed.name));
  if ("candidates" in statute) throw noSuchLaw(typed.name, statute.candidates);
  const reference = { ...typed, name: titleOf(statute.abbr) };
  const revisions = await orUnknown(revisionsOf(library, statute.id, day ?? today()));
  if (!revisions) throw noSuchLaw(reference.name, []);
  const { all, current, checkedOn } = revisions;
  const place = day ? all.findLastIndex(({ enforcedOn }) => enforcedOn <= day) : current;
  const edition = all[place];
  if (!edition) throw beforeFirstRevision(reference.name, day ?? today(), all[0] as ListedEdition);
  const opened =
    (await fromLoaded(library, reference, statute, edition, day)) ??
    (await orUnknown(fromFile(library, reference, statute, edition)));
  const notes = [
    ...(opened.notes ?? []),
    checkedOn < (day ?? today()) && `改正は ${checkedOn} に確認したものまでです。その後に公布された改正は含みません。`,
    edition.condition && `この版の施行日は「${edition.condition}」で、${edition.enforcedOn} と確定してはいません。`,
    day &&
      all[place + 1]?.condition &&
      `次の改正の施行日は「${all[place + 1]?.condition}」で、${day} より前になることがあります。`,
  ].filter((note) => typeof note === "string");
  const uncompared = all.slice(place + 1).map((each): ComingChange => ({ ...editionOf(each), change: "unknown" }));
  const coming = day ? undefined : opened.isFromFile ? uncompared : opened.content.coming;
  return { ...opened, notes, asOf: day, content: { ...opened.content, coming } };
}

type Found = OpenedDocument & { isFromFile?: boolean };

/** Undefined unless the revision is the one that `download` stored. */
function fromLoaded(
  library: Library,
  reference: Named,
  { id }: Statute,
  edition: ListedEdition,
  day?: string,
): Promise<Found | undefined> {
  return library.readIfUsable(NO_DOCUMENTS, (store) => {
    const loaded = loadedStatute(store, id);
    if (loaded?.edition.id !== edition.id) return undefined;
    const rows = storedProvisions(store, reference).filter(({ withdrawnAt }) => !day || !withdrawnAt);
    if (rows.length === 0) throw absentFromLoaded(store, reference, loaded, library.location);
    return openOnly(store, reference, rows);
  });
}

async function fromFile(library: Library, reference: Named, statute: Statute, edition: ListedEdition): Promise<Found> {
  const docIds: string[] = [];
  const found: Document[] = [];
  const search = ({ body }: SiteFile, stopsEarly = false): void => {
    for (const document of documentsIn(body, statute, edition.path)) {
      docIds.push(document.docId);
      if (couldBeMeant(reference, document.docId)) found.push(document);
      if (stopsEarly && found.length > 0) return;
    }
  };
  // A file that we kept was read to its end when it came.
  const held = await revisionFile(library, edition, search);
  if (!held)
    throw new NtaError("SOURCE_API_ERROR", `${EGOV.label}が版 ${edition.id} の本文を返しません`, { retryable: true });
  if (docIds.length === 0) search(held.file, reference.division === "main");
  const meant = likeliest(reference, found);
  const [document] = meant;
  if (!document) throw absentFromRevision(reference, edition, docIds);
  if (meant.some(({ docId }) => docId !== document.docId))
    throw severalMeant(
      reference,
      meant.map((each) => ({ ...each, title: each.content.title })),
    );
  const { origin } = held.file;
  return {
    ...document,
    content: { ...document.content, edition: editionOf(edition) },
    origin,
    url: origin + (document.viewPath ?? "").replace(statute.id, edition.id.replace("_", "/")),
    fetchedAt: held.fetchedAt,
    withdrawnAt: null,
    source: held.source,
    isFromFile: true,
  };
}

/** Says, of a failure to reach the service, what could therefore not be answered. */
function notHeld(error: unknown, reference: Named, day?: string): unknown {
  if (!(error instanceof NtaError)) return error;
  const isForbidden = error.code === "INVALID_ARGUMENT" && !error.fields.detail;
  if (!isForbidden && !/^(?:SOURCE_|INTERNAL)/.test(error.code)) return error;
  const what = `${day ? `${day} の時点の` : ""}${describe(reference)}`;
  const message = `${what}はローカル DB に無く、${EGOV.label}からも取得できません（${error.message}）`;
  return new NtaError(isForbidden ? "DOC_NOT_FOUND" : error.code, message, { ...error.fields, status: "unknown" });
}

function noSuchLaw(name: string, candidates: string[]): NtaError {
  return new NtaError("DOC_NOT_FOUND", `${name}という法令は、${EGOV.label}に見つかりません`, {
    hint: candidates.length > 0 ? `近い名前: ${candidates.join("、")}` : "正式な題名か法令 ID を確かめてください。",
    retryable: false,
  });
}

function beforeFirstRevision(name: string, day: string, first: ListedEdition): NtaError {
  return new NtaError("DOC_NOT_FOUND", `${day} の時点の${name}は、${EGOV.label}にありません`, {
    hint: `最も古い版は ${first.enforcedOn} 施行です。`,
    retryable: false,
    status: "unknown",
    first_revision: first.enforcedOn,
  });
}
