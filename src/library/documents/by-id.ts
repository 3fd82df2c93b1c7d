import { citationOf, documentKey } from "../../citations/keys.ts";
import type { LiveLookup } from "../../crawl/live.ts";
import { foldWidth } from "../../japanese/fold.ts";
import { withCommas } from "../../japanese/numerals.ts";
import type { KindName } from "../../model/document.ts";
import type { Absence } from "../../model/kind.ts";
import { collectionOf, kindNamed } from "../../sources/index.ts";
import { catalogOf } from "../../store/catalog.ts";
import { type DocumentRow, documentByKey, documentsByAlias, newestDocuments } from "../../store/documents.ts";
import { commandFor } from "../../store/location.ts";
import { documentsNamed } from "../../store/names.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { toolName, worded } from "../../support/audience.ts";
import { NtaError } from "../../support/errors.ts";
import { unreadPlacesOfDocument } from "../absence.ts";
import { searchAction } from "../actions.ts";
import { missingDataOf, nothingLoaded } from "../db-errors.ts";
import type { Library } from "../library.ts";
import { lookUpLive, openFetched } from "../live.ts";
import { type OpenedDocument, openStored } from "../opened.ts";
import { ambiguous, choiceOf } from "./ambiguous.ts";
import { unknownQuestion } from "./questions.ts";

const MOST_LISTED = 30;

/** An id as typed, or as the `citation` of a response gives it. */
export function typedId(kind: KindName, value: string): string {
  const prefix = citationOf({ kind, docId: "", taxonomy: "" }).replace(/[. ]$/, "");
  return foldWidth(value)
    .trim()
    .replace(new RegExp(`^${RegExp.escape(prefix)}\\.? ?`, "i"), "");
}

/** Ids come from the Agency's paths, so one that we hold is good even if it has none of the usual forms. */
export async function isStored(library: Library, kind: KindName, docId: string): Promise<boolean> {
  return Boolean(await library.readIfUsable(missingDataOf(kind), (store) => storedDocuments(store, kind, docId)[0]));
}

/** By its own id, or by the shorter one that may name several. */
export function storedDocuments(store: Store, kind: KindName, docId: string): DocumentRow[] {
  const row = documentByKey(store, documentKey(kind, docId));
  if (row) return [row];
  const others =
    kindNamed(kind)
      .meaningsOf?.(docId)
      .filter((meaning) => meaning.docId !== docId) ?? [];
  if (others.length > 0) return others.flatMap((each) => storedDocuments(store, kind, each.docId));
  return unlessEmpty(documentsByAlias(store, kind, docId)) ?? documentsNamed(store, kind, docId);
}

/** What a kind says of a name that no stored document has, and the documents that come closest. */
export function absentName(
  store: Store,
  kind: KindName,
  name: string,
): (Absence & { rows: DocumentRow[] }) | undefined {
  const { names, idKey } = kindNamed(kind);
  const absence = names?.absenceOf(idKey(name), (each) => documentsNamed(store, kind, each).length > 0);
  return absence && { ...absence, rows: documentsNamed(store, kind, absence.near[0] ?? "").slice(0, MOST_LISTED) };
}

/** A document from the DB or, for a kind that is fetched on demand, from its site. */
export async function obtainDocument(
  library: Library,
  kind: KindName,
  docId: string,
  mayFetch = true,
): Promise<OpenedDocument> {
  const ifMissing = missingDataOf(kind, docId);
  const stored = (store: Store): OpenedDocument | undefined => {
    const rows = storedDocuments(store, kind, docId);
    if (rows.length > 1) throw ambiguous("docId", docId, rows);
    return rows[0] && openStored(store, rows[0]);
  };
  if (mayFetch && kindNamed(kind).fetchesOnDemand)
    return (await library.readIfUsable(ifMissing, stored)) ?? fetchDocument(library, kind, docId);
  return library.read(ifMissing, (store) => {
    const opened = stored(store);
    if (opened) return opened;
    throw catalogOf(store, kind).count === 0
      ? nothingLoaded(library.location, ifMissing, kind)
      : kindNamed(kind).meaningsOf
        ? unknownQuestion(library, store, kind, docId)
        : unknownId(library, store, kind, docId);
  });
}

function unknownId({ location }: Library, store: Store, kind: KindName, docId: string): NtaError {
  const { label, site, searchTool } = kindNamed(kind);
  const absence = absentName(store, kind, docId);
  if (absence) {
    const candidates = absence.rows.map((row) => ({
      citation: citationOf(row),
      title: row.title,
      issuedAt: row.issuedAt,
    }));
    const near = candidates.length > 0 ? `近い${label}: ${absence.rows.map(choiceOf).join("、")}` : "";
    return new NtaError("DOC_NOT_FOUND", `${citationOf({ kind, docId, taxonomy: "" })} はローカル DB にありません`, {
      hint: `${absence.reason}。${near}`,
      retryable: false,
      candidates: unlessEmpty(candidates),
      next_actions: [searchAction(searchTool)],
    });
  }
  const dead = unreadPlacesOfDocument(store, kind, docId).deadPages.map((path) => originOf(store, site) + path);
  const error =
    dead.length > 0
      ? `${label} ${docId} は${site.label}の索引に載っていますが、ページがリンク切れで取得できていません`
      : `ローカル DB に${label} ${docId} はありません`;
  return new NtaError("DOC_NOT_FOUND", error, {
    hint: `DB の${label}は ${withCommas(catalogOf(store, kind).count)} 件です。${worded({ programs: "available_doc_ids", people: `houki-nta list ${kind}` })} から選ぶか、${toolName(searchTool)} で探してください。新しい文書は \`${commandFor(location, `download ${kind}`)}\` で取り込めます。`,
    retryable: false,
    missing_pages: unlessEmpty(dead),
    available_doc_ids: newestDocuments(store, kind, MOST_LISTED).map((row) => ({
      docId: row.docId,
      title: row.title,
      issuedAt: row.issuedAt,
    })),
    next_actions: [searchAction(searchTool)],
  });
}

function fetchDocument(library: Library, kind: KindName, docId: string): Promise<OpenedDocument> {
  const { label, site, searchTool, identify, pathOf, narrowedBy } = kindNamed(kind);
  const [topic = ""] = docId.split("/");
  const collection = collectionOf(kind, topic);
  const key = documentKey(kind, docId);
  const listedPath = (live: LiveLookup): string | undefined =>
    live.entries.find(({ path }) => documentKey(kind, identify?.(path).docId ?? "") === key)?.path;
  return lookUpLive(library, collection, async (live) => {
    let path = listedPath(live) ?? pathOf?.(docId);
    let page = path ? await live.fetch(path) : undefined;
    if ((!page || "missingCode" in page) && !listedPath(live)) {
      await live.fetchIndex().catch((error: unknown) => {
        if (!page) throw error;
      });
      const listed = listedPath(live);
      if (listed && listed !== path) {
        path = listed;
        page = await live.fetch(listed);
      }
    }
    if (page && "documents" in page && page.documents[0]) return openFetched(page.documents[0], page.fetchedAt, live);
    const name = `${label} ${citationOf({ kind, docId, taxonomy: topic }).replace(`${label} `, "")}`;
    const error = listedPath(live)
      ? `${name} は${site.label}の索引に載っていますが、ページがリンク切れです`
      : `${name} は${site.label}サイトにありません`;
    throw new NtaError("DOC_NOT_FOUND", error, {
      hint: `番号を確かめるか、${toolName(searchTool)} で探してください。`,
      retryable: false,
      detail: {
        status: page && "missingCode" in page ? page.missingCode : undefined,
        url: live.site.origin + (path ?? collection.indexes[0]),
      },
      next_actions: [searchAction(searchTool, { ...(narrowedBy && { [narrowedBy]: topic }), keyword: "探したい語" })],
    });
  });
}
