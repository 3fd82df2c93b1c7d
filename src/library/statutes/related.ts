import { citationOf } from "../../citations/keys.ts";
import { foldWidth } from "../../japanese/fold.ts";
import type { Identity } from "../../model/document.ts";
import { covers, isArticle } from "../../sources/egov/ids.ts";
import law from "../../sources/egov/law.kind.ts";
import { actOf, titleOf } from "../../sources/egov/laws.ts";
import { kindNamed } from "../../sources/index.ts";
import { BOOKS } from "../../sources/nta/circulars/books.ts";
import tsutatsu from "../../sources/nta/tsutatsu.kind.ts";
import { repeatedCopies } from "../../store/catalog.ts";
import { type DocumentRow, documentById } from "../../store/documents.ts";
import { everyLinkTo, type LinkRow, partOfLabels } from "../../store/links.ts";
import { rowText } from "../../store/row-texts.ts";
import { ASIDE, fieldOfRow, kindOfId } from "../../store/rows.ts";
import { shelvedRows } from "../../store/shelves.ts";
import type { Store } from "../../store/store.ts";
import type { Coverage } from "../coverage.ts";
import { targetsOfArticle } from "./supplements.ts";

// What stands below an article: the orders that carry it out, and the documents that interpret it.

export interface Related {
  citation: string;
  title: string;
}

export interface Below {
  implemented_by: Related[];
  interpreted_by: (Related & { docType: string })[];
  /** How many there are of each `docType`, of which `interpreted_by` has the first few. */
  interpreted_by_total: Record<string, number>;
  /** Only where the DB is partial, so that an empty list is not taken for "there is none". */
  coverage?: Coverage;
}

const MOST_OF_A_KIND = 10;
const MOST_CLAUSES = 30;
const REACH = 1500;
// 法第三十四条第二項に規定する政令で定める金額, and 法第五十四条の規定により…政令で定める.
const DELEGATED = /^(?:[^。、]|、第){0,120}?(?:政令|省令)で定める/;
const OPENS_PROVISION = /(?:^|\n)(?:\d+ )?$/;

/** `labels` narrow it to one paragraph or item. */
export function below(store: Store, article: Identity, labels: string[]): Below {
  const links = targetsOfArticle(store, article).flatMap((target) => everyLinkTo(store, target, partOfLabels(labels)));
  const linksOf = Map.groupBy(links, ({ document }) => document);
  const citing = [...linksOf.keys()];
  // Books have no copies, and their catalogs are the largest.
  const kinds = [...Map.groupBy(citing, kindOfId)].flatMap(([kind, ids]) =>
    ids.length > 1 && !kindNamed(kind).hasBooks ? kind : [],
  );
  const copies = repeatedCopies(store, kinds, (id) => Number(linksOf.has(id)));
  const rows = citing
    .filter((id) => !copies.includes(id))
    .map((id) => documentById(store, id))
    .filter(({ withdrawnAt, deleted, superseded }) => !withdrawnAt && !deleted && !superseded);
  const title = titleOf(article.taxonomy);
  const implementing = rows
    .filter((row) => row.kind === law.name && !row.appendix && isOrderUnder(titleOf(row.taxonomy), title))
    .filter(({ id }) => linksOf.get(id)?.some((link) => carriesOut(store, link)))
    .sort((a, b) => titleOf(a.taxonomy).length - titleOf(b.taxonomy).length || a.position - b.position);
  // A document that returns to the article, or names it among its sources, is about it.
  const weightOf = ({ id, citedBy }: DocumentRow): number =>
    (linksOf.get(id) ?? []).reduce(
      (sum, { row, through }) => sum + (through ? 0.2 : fieldOfRow(row) === ASIDE ? 2 : 1),
      0,
    ) +
    citedBy / (citedBy + 5);
  const filed = labels.length === 0 ? clausesFiledUnder(store, title, article.docId) : [];
  const others = rows
    .filter(({ kind, id }) => kind !== law.name && !filed.some((clause) => clause.id === id))
    .map((row) => ({ row, weight: weightOf(row) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ row }) => row);
  const byKind = [...Map.groupBy([...filed, ...others], ({ kind }) => kindNamed(kind))].sort(
    ([a], [b]) => a.code - b.code,
  );
  return {
    implemented_by: implementing.map(relatedOf),
    interpreted_by: byKind.flatMap(([{ docType, hasBooks }, ofKind]) =>
      ofKind.slice(0, hasBooks ? MOST_CLAUSES : MOST_OF_A_KIND).map((row) => ({ ...relatedOf(row), docType })),
    ),
    interpreted_by_total: Object.fromEntries(byKind.map(([{ docType }, ofKind]) => [docType, ofKind.length])),
  };
}

function relatedOf(row: DocumentRow): Related {
  return { citation: citationOf(row), title: row.title };
}

/** An act has its 施行令 and 施行規則 under it, and a 施行令 its 施行規則. Other ordinances serve several acts. */
function isOrderUnder(order: string, title: string): boolean {
  if (!actOf(order)) return /[政省]令$/.test(order) && order !== title;
  return actOf(order) === title || (order.endsWith("規則") && title === `${actOf(order)}施行令`);
}

/** Whether the words supply what the article leaves to an order, or a paragraph opens with the article. */
function carriesOut(store: Store, { row, start, end }: LinkRow): boolean {
  const text = foldWidth(rowText(store, row) ?? "");
  let after = text.slice(end, end + REACH);
  for (let before = ""; before !== after; ) [before, after] = [after, after.replace(/\([^()]*\)/g, "")];
  const isBorrowedTerm = /^[ァ-ン]?に規定する/.test(after);
  const delegated = DELEGATED.exec(after)?.[0];
  // In 法第二条に規定する親会社で法第三十四条に規定する政令で定めるもの, only the second article delegates.
  if (delegated && !/[)]|に規定する.*(?:条|項|号).*に規定する/.test(delegated)) return true;
  return OPENS_PROVISION.test(text.slice(0, start)) && (!isBorrowedTerm || /^[^。、]{0,40}(?:は|とは)、/.test(after));
}

/** Circulars that are numbered by article file a clause under the article that it interprets: 所基通36-30. */
function clausesFiledUnder(store: Store, act: string, article: string): DocumentRow[] {
  if (!isArticle(article)) return [];
  const books = BOOKS.filter((book) => book.act === act && /^(?:article|restarting)$/.test(book.numbering));
  return books.flatMap(({ abbr }) =>
    shelvedRows(store, tsutatsu.name, abbr)
      .filter(({ docId, appendix }) => !appendix && (docId.startsWith(article) || /[・~]/.test(docId)))
      .filter(({ docId }) =>
        docId
          .replace(/\(.*?\)|共|-.*/g, "")
          .split("・")
          .some((articles) => covers(articles, article)),
      )
      .map(({ id }) => documentById(store, id))
      .filter(({ withdrawnAt, deleted }) => !withdrawnAt && !deleted),
  );
}
