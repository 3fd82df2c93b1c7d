import { citationOf } from "../citations/keys.ts";
import { withUnit } from "../japanese/numerals.ts";
import type { Book } from "../model/book.ts";
import type { KindName } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { inNumberOrder, nearestNumbers } from "../sources/nta/circulars/clause-number.ts";
import { catalogOf } from "../store/catalog.ts";
import { contentOf, type DocumentRow, documentsOf } from "../store/documents.ts";
import { urlOf } from "../store/origin.ts";
import type { Store } from "../store/store.ts";
import { type Doubt, doubtAboutPlaces, unchecked, unreadPlacesOfClause, unreadPlacesOfDocument } from "./absence.ts";
import { storedClauses } from "./clauses/stored.ts";
import { doubtAboutClause, nearestClauses, numbersAround } from "./clauses/why-absent.ts";
import type { EditionFields } from "./describe/editions.ts";
import { standingOf } from "./describe/summary.ts";
import { absentName, storedDocuments } from "./documents/by-id.ts";
import { documentNamedBy, documentsAtAddress, storedSitePaths } from "./documents/by-url.ts";
import { doubtAboutQuestion, nearestQuestions } from "./documents/questions.ts";
import { verdictOnLetter } from "./letters/verdict.ts";
import type { Target } from "./locate.ts";
import { verdictOnStatute } from "./statutes/verdict.ts";

export type Status =
  "found" | "not_found" | "deleted" | "withdrawn" | "quote_mismatch" | "title_mismatch" | "not_loaded" | "out_of_scope";

export interface Verdict {
  citation: string;
  status: Status;
  standing?: "superseded";
  title?: string;
  sourceUrl?: string;
  /** The 項 or 号 that was checked, and the revision that it was checked against. */
  address?: string;
  revision?: EditionFields["revision"];
  nearest?: string[];
  candidates?: string[];
  note?: string;
}

/** A verdict, and the documents that the citation may mean. */
export interface Judgement {
  verdict: Verdict;
  rows: DocumentRow[];
}

const NEAREST = 4;

/** What the DB can say of a citation. */
export function verdictOn(store: Store, target: Target, written: string): Judgement {
  if (target.type === "statute") return verdictOnStatute(store, target.reference);
  if (target.type === "letter") return verdictOnLetter(store, target, written, (row) => verdictOnRow(store, row));
  if (target.type === "law" || target.type === "other circular") {
    const citation = target.type === "law" && target.article ? target.name + withUnit(target.article, "条") : written;
    const note =
      target.type === "law"
        ? "条約や改正前の法令など収録していないものか、どの法令か分からないため、確かめられません"
        : "収録していない通達か、どの通達か分からないため、確かめられません";
    return { verdict: { citation, status: "out_of_scope", note }, rows: [] };
  }
  const rows = storedAt(store, target);
  const row = rows.find((each) => !standingOf(each)) ?? rows[0];
  if (row) {
    const candidates = rows.length > 1 ? rows.map(citationOf) : undefined;
    const { names, label } = kindNamed(row.kind);
    const doubt = target.type === "document" ? names?.doubtAbout(target.docId) : undefined;
    const verdict = verdictOnRow(store, row);
    // Any of those that share a name may be meant, so none lends its title.
    if (names && candidates && target.type === "document") {
      const note = `当てはまる${label}が ${rows.length} 件あります。どれを指すかは確かめていません`;
      return { verdict: { citation: target.docId, status: verdict.status, candidates, note }, rows };
    }
    return { verdict: { ...verdict, candidates, note: verdict.note ?? doubt }, rows };
  }
  if (target.type === "clause") return { verdict: absentClause(store, target.books, target.number), rows };
  const document = target.type === "document" ? target : documentNamedBy(storedSitePaths(store, target.url));
  const unknown: Verdict = {
    citation: written,
    status: "out_of_scope",
    note: "ローカル DB に無いページのため、確かめられません",
  };
  return { verdict: document ? absentDocument(store, document.kind, document.docId) : unknown, rows };
}

function verdictOnRow(store: Store, row: DocumentRow): Verdict {
  const standing = standingOf(row);
  // An old edition still holds for its own year, so citing it need not be a mistake.
  const isOld = standing === "superseded";
  return {
    citation: citationOf(row),
    status: isOld ? "found" : (standing ?? "found"),
    title: row.title,
    sourceUrl: urlOf(store, row),
    ...(isOld && { standing, note: contentOf(store, row.id).superseded }),
  };
}

function storedAt(store: Store, target: Target & { type: "clause" | "document" | "address" }): DocumentRow[] {
  if (target.type === "clause") return storedClauses(store, target.books, target.number);
  if (target.type === "document") return storedDocuments(store, target.kind, target.docId);
  return documentsAtAddress(store, target.url);
}

function absentClause(store: Store, books: Book[], number: string): Verdict {
  const name = books.length === 1 ? books[0]?.abbr : books[0]?.family;
  const nearest = nearestClauses(books[0] as Book, number, numbersAround(store, books, number), NEAREST);
  const doubt = doubtAboutClause(books, number, nearest, unreadPlacesOfClause(store, books, number));
  return absent(
    `${name}${number}`,
    doubt,
    nearest.map((each) => name + each),
  );
}

function absentDocument(store: Store, kind: KindName, docId: string): Verdict {
  if (kindNamed(kind).meaningsOf)
    return absent(docId, doubtAboutQuestion(store, kind, docId), nearestQuestions(store, kind, docId, NEAREST));
  const cite = (id: string): string => citationOf({ kind, docId: id, taxonomy: "" });
  const absence = catalogOf(store, kind).count > 0 && absentName(store, kind, docId);
  if (absence) {
    const { isCertain, reason, rows } = absence;
    const nearest = rows.slice(0, NEAREST).map(citationOf);
    if (isCertain) return { citation: cite(docId), status: "not_found", nearest, note: reason };
    return { ...unchecked(cite(docId), { status: "out_of_scope", reason }), nearest };
  }
  const ids = store.memo(`ids of ${kind}`, () => inNumberOrder(documentsOf(store, kind).map((row) => row.docId)));
  return absent(
    cite(docId),
    doubtAboutPlaces(unreadPlacesOfDocument(store, kind, docId)),
    nearestNumbers(docId, ids, NEAREST).map(cite),
  );
}

function absent(citation: string, doubt: Doubt | undefined, nearest: string[]): Verdict {
  return doubt ? unchecked(citation, doubt) : { citation, status: "not_found", nearest };
}
