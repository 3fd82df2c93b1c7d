import { citationOf } from "../../citations/keys.ts";
import { fold, isWrittenOneWay } from "../../japanese/fold.ts";
import type { DocumentRow } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { documentsTitledLike } from "../../store/titles.ts";
import type { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { standingOf } from "../describe/summary.ts";
import { shelvesAtStart } from "../shelves/shelves.ts";

const MOST_CANDIDATES = 30;
const MOST_IN_HINT = 10;
/** Enough to leave few titles to compare. */
const CHARACTERS_ASKED_FOR = 6;

/** A title without its width, spaces and the brackets around it. */
export function comparableTitle(title: string): string {
  return fold(title)
    .replace(/\s+/g, "")
    .replace(/^[「『《"]([^「」『』《》]*)[」』》"]$/, "$1");
}

/** The documents that have just this title. The name of their kind or book may stand before it. */
export function documentsTitled(store: Store, typed: string): DocumentRow[] {
  const { shelves = [], rest = "" } = shelvesAtStart(store, typed) ?? {};
  // Titles have no index, and a number that is absent must not cost a look at all of them.
  if (/^[\d\-の~]+$/.test(rest)) return [];
  const anywhere = withTitle(store, typed);
  if (anywhere.length > 0 || rest === "") return anywhere;
  return withTitle(store, rest).filter((row) =>
    shelves.some(({ kind, book = row.taxonomy }) => kind.name === row.kind && book === row.taxonomy),
  );
}

function withTitle(store: Store, typed: string): DocumentRow[] {
  const title = comparableTitle(typed);
  if (title === "") return [];
  const characters = [...title].filter((char) => /[ぁ-ん\u4e00-\u9fff]/.test(char) && isWrittenOneWay(char));
  return documentsTitledLike(store, characters.slice(0, CHARACTERS_ASKED_FOR), 2 * title.length).filter(
    (row) => comparableTitle(row.title) === title,
  );
}

/** Those in force come first. */
export function sharedTitle(title: string, rows: DocumentRow[]): NtaError {
  const candidates = rows
    .map((row) => ({
      citation: citationOf(row),
      title: row.title,
      date: row.issuedAt ?? row.basisDate ?? undefined,
      standing: standingOf(row),
    }))
    .sort((a, b) => Number(Boolean(a.standing)) - Number(Boolean(b.standing)))
    .slice(0, MOST_CANDIDATES);
  const names = candidates.slice(0, MOST_IN_HINT).map(({ citation }) => citation);
  const hint = `次のどれかを指定してください: ${names.join("、")}${rows.length > names.length ? " など" : ""}`;
  return invalid("citation", title, `この題名の文書が ${rows.length} 件あります`, hint, { candidates });
}
