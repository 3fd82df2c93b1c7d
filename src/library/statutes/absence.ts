import { citationOf } from "../../citations/keys.ts";
import type { StatuteReference } from "../../citations/statutes.ts";
import type { Document } from "../../model/document.ts";
import type { Edition } from "../../model/edition.ts";
import { supplementOf } from "../../sources/egov/ids.ts";
import law from "../../sources/egov/law.kind.ts";
import { abbrOf, titleOf } from "../../sources/egov/laws.ts";
import { catalogOf } from "../../store/catalog.ts";
import type { DocumentRow } from "../../store/documents.ts";
import { commandFor, type DbLocation } from "../../store/location.ts";
import type { Store } from "../../store/store.ts";
import { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { searchAction } from "../actions.ts";
import { whenInForce } from "../describe/editions.ts";
import { downloadAction } from "../downloads.ts";
import { type OpenedDocument, openStored } from "../opened.ts";
import { couldBeMeant, describe, nearestTo } from "./match.ts";
import { idsOfStatute, knownStatute, type LoadedStatute, revisionAdding, withUnread } from "./stored.ts";

// Why a reference to a statute does not lead to one document.

const NEAREST = 6;
const MOST_CANDIDATES = 30;
const MOST_NAMESAKES = 5;

type Candidate = Pick<Document, "kind" | "taxonomy" | "docId"> & { title: string };

/** The words after `houki-nta` that load a statute. */
export function downloadOfLaw(name: string | undefined): string {
  return name && !knownStatute(undefined, name) ? `download law --law=${abbrOf(name)}` : "download law";
}

export function notLoaded(location: DbLocation, reference: StatuteReference): NtaError {
  const words = downloadOfLaw(reference.name);
  const error = `ローカル DB に${reference.name ?? "法令"}が入っていないため、${describe(reference)}を開けません（「該当なし」という結果ではありません）`;
  return new NtaError("DOC_NOT_FOUND", error, {
    hint: `\`${commandFor(location, words)}\` で投入してください。`,
    retryable: false,
    next_actions: [downloadAction(location, words)],
  });
}

/** A search of a statute that the DB lacks must not look like one that found nothing. */
export function requireLoaded(store: Store, abbrs: string[], location: DbLocation): void {
  const abbr = abbrs.find((each) => !catalogOf(store, law.name).groups.some(({ taxonomy }) => taxonomy === each));
  if (abbr === undefined) return;
  const words = downloadOfLaw(abbr);
  throw new NtaError(
    "DOC_NOT_FOUND",
    `ローカル DB に${titleOf(abbr)}が入っていません（「該当なし」という結果ではありません）`,
    {
      hint: `名前を確かめるか、\`${commandFor(location, words)}\` で投入してください。`,
      next_actions: [downloadAction(location, words)],
    },
  );
}

export function absentFromLoaded(
  store: Store,
  reference: StatuteReference,
  loaded: LoadedStatute | undefined,
  location: DbLocation,
): NtaError {
  if (!loaded) {
    if (reference.name || catalogOf(store, law.name).count === 0) return notLoaded(location, reference);
    return new NtaError("DOC_NOT_FOUND", `ローカル DB の法令には、${describe(reference)}が見つかりません`, {
      hint: "改正法の附則は、改正された法令ごとに抜粋で収録されています。法令の名前も付けてください（例: 消法平28法15附則52）。",
      retryable: false,
    });
  }
  const adding = revisionAdding(loaded, reference);
  const absence = absentFromRevision(reference, loaded.edition, idsOfStatute(store, loaded.abbr));
  absence.fields.hint += `改正は ${loaded.checkedOn} に確認したものまでです。`;
  if (!adding) return absence;
  const example = { citation: describe(reference), asOf: adding.enforcedOn };
  return new NtaError(absence.code, `${absence.message}。${whenInForce(adding)}の改正で加わります`, {
    ...absence.fields,
    added_on: adding.enforcedOn,
    next_actions: [{ action: "nta_get", reason: "改正後の条文を読めます", example }],
  });
}

export function absentFromRevision(reference: StatuteReference, edition: Edition, docIds: string[]): NtaError {
  const nearest = nearestTo(reference, docIds, NEAREST);
  const isExtract = reference.division === "supplement";
  return new NtaError("ARTICLE_NOT_FOUND", `${describe(reference)}は、${edition.enforcedOn} 施行の版にありません`, {
    hint:
      (nearest.length > 0 ? `近い番号: ${nearest.join("、")}。` : "") +
      (isExtract ? "附則は抜粋で収録されているため、改正法そのものにはあるかもしれません。" : ""),
    retryable: false,
    revision: edition.id,
    nearest,
    next_actions: [searchAction("nta_search", { kind: law.name, keyword: "探したい語" })],
  });
}

export function severalMeant(reference: StatuteReference, found: Candidate[]): NtaError {
  // The newest are the likeliest.
  const shown = reference.number === "" && reference.amendedBy ? found : found.toReversed();
  const candidates = shown.slice(0, MOST_CANDIDATES).map((each) => ({ citation: citationOf(each), title: each.title }));
  const hint = `次のどれかを指定してください: ${candidates.map(({ citation, title }) => citation + (title && `（${title}）`)).join("、")}`;
  return invalid("citation", describe(reference), `当てはまる条が ${found.length} 件あります`, hint, { candidates });
}

/** The one row, opened. Whoever writes only 附則52 may be thinking of an amending law's, and is told of those. */
export function openOnly(store: Store, reference: StatuteReference, rows: DocumentRow[]): OpenedDocument {
  const [row, ...others] = rows;
  if (!row || others.length > 0) throw severalMeant(reference, rows);
  const stored = openStored(store, row);
  const opened = { ...stored, content: withUnread(store, row.taxonomy, stored.content) };
  if (reference.division !== "supplement" || reference.amendedBy || supplementOf(row.docId)?.act) return opened;
  const namesakes = idsOfStatute(store, row.taxonomy)
    .filter((docId) => docId !== row.docId && couldBeMeant(reference, docId))
    .slice(-MOST_NAMESAKES)
    .map((docId) => row.taxonomy + docId);
  const note = `これは制定時の附則です。改正法の附則は、${namesakes.reverse().join("、")} のように指定します。`;
  return namesakes.length > 0 ? { ...opened, notes: [note] } : opened;
}
