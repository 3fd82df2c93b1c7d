import type { KindName } from "../../model/document.ts";
import { namesEdition } from "../../model/ids.ts";
import type { Collection } from "../../model/kind.ts";
import { collectionOf, kindNamed } from "../../sources/index.ts";
import { inNumberOrder, nearestNumbers } from "../../sources/nta/circulars/clause-number.ts";
import { contentOf, type DocumentRow, documentsOf } from "../../store/documents.ts";
import { commandFor } from "../../store/location.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { toolName } from "../../support/audience.ts";
import { NtaError } from "../../support/errors.ts";
import { type Doubt, doubtAboutPlaces, type UnreadPlaces, unreadPlacesIn } from "../absence.ts";
import { searchAction } from "../actions.ts";
import type { Library } from "../library.ts";
import type { OpenedDocument } from "../opened.ts";

// A question's number means something only in one edition of its booklet.

const MOST_LISTED = 10;

/** What a response says of the edition of a booklet that a document is from. */
export function bookletFieldsOf({ kind, taxonomy, content }: OpenedDocument): {
  edition?: string;
  revision_tags?: string[];
} {
  if (!collectionOf(kind, taxonomy).listsCurrentEdition) return {};
  return { edition: content.asOf, revision_tags: content.revisions ?? [] };
}

/** A question as a reference names it: the booklet's title, （令和6年4月改訂）, 問57. */
export function questionInEdition({ kind, taxonomy, content: { citedAs, asOf } }: OpenedDocument): string | undefined {
  const edition = asOf ? `（${asOf}）` : " ";
  return citedAs && collectionOf(kind, taxonomy).label + edition + citedAs.slice(taxonomy.length);
}

function bookletsOf(kind: KindName, docId: string): Collection[] {
  return (kindNamed(kind).meaningsOf?.(docId) ?? []).map(({ taxonomy }) => collectionOf(kind, taxonomy));
}

function questionsBeside(store: Store, kind: KindName, docId: string): DocumentRow[] {
  return bookletsOf(kind, docId).flatMap(({ id, taxonomy }) =>
    store.memo(`questions of ${id}`, () =>
      documentsOf(store, kind, taxonomy).filter((row) => !row.appendix && !row.withdrawnAt),
    ),
  );
}

function unreadPlacesOf(store: Store, kind: KindName, docId: string): UnreadPlaces {
  return unreadPlacesIn(store, bookletsOf(kind, docId), () => true);
}

/** Undefined if the current edition certainly has no such question. */
export function doubtAboutQuestion(store: Store, kind: KindName, docId: string): Doubt | undefined {
  const doubt = doubtAboutPlaces(unreadPlacesOf(store, kind, docId));
  const [sibling] = questionsBeside(store, kind, docId);
  if (doubt || !namesEdition(docId)) return doubt;
  if (sibling?.alias?.endsWith(docId.slice(docId.lastIndexOf("〔")))) return undefined;
  const held = (sibling && contentOf(store, sibling.id).asOf) ?? "別";
  return { status: "out_of_scope", reason: `ローカル DB にあるのは${held}の版で、問の番号は版ごとに変わります` };
}

export function nearestQuestions(store: Store, kind: KindName, docId: string, count: number): string[] {
  const ids = store.memo(`question ids of ${bookletsOf(kind, docId).map(({ id }) => id)}`, () =>
    inNumberOrder(questionsBeside(store, kind, docId).map((row) => row.docId)),
  );
  return nearestNumbers(docId, ids, count);
}

export function unknownQuestion({ location }: Library, store: Store, kind: KindName, docId: string): NtaError {
  const { site, searchTool } = kindNamed(kind);
  const doubt = doubtAboutQuestion(store, kind, docId);
  const [sibling] = questionsBeside(store, kind, docId);
  const edition = sibling && contentOf(store, sibling.id).asOf;
  const message = doubt
    ? `${docId} を開けません（${doubt.reason}）`
    : `${docId} は${edition ? `${edition}の版に` : ""}ありません`;
  return new NtaError("DOC_NOT_FOUND", message, {
    hint: `問の番号は版ごとに変わるので、${toolName(searchTool)} で文言から探してください。新しい版は \`${commandFor(location, `download ${kind}`)}\` で取り込めます。`,
    retryable: false,
    missing_pages: unlessEmpty(
      unreadPlacesOf(store, kind, docId).deadPages.map((path) => originOf(store, site) + path),
    ),
    nearest: nearestQuestions(store, kind, docId, MOST_LISTED),
    next_actions: [searchAction(searchTool)],
  });
}
