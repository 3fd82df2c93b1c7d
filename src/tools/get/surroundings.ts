import { citationOf, citationOfTarget, keyOf } from "../../citations/keys.ts";
import { coverageOf } from "../../library/coverage.ts";
import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import { letterLinkedAs } from "../../library/letters/links.ts";
import type { Library } from "../../library/library.ts";
import type { OpenedDocument } from "../../library/opened.ts";
import type { CitedProvision } from "../../library/statutes/cites.ts";
import { citableLabels } from "../../library/statutes/open.ts";
import type { Below } from "../../library/statutes/related.ts";
import { documentsLinkedAs } from "../../library/statutes/supplements.ts";
import { isInBooks } from "../../model/kind.ts";
import { wordingHash } from "../../model/wording.ts";
import { KIND_NAMES, kindNamed } from "../../sources/index.ts";
import { isDesignation } from "../../sources/nta/designations.ts";
import { type DocumentRow, documentByKey, neighboursOf } from "../../store/documents.ts";
import { type Link, linksFrom, linksIn } from "../../store/links.ts";
import type { Store } from "../../store/store.ts";

// The documents around an opened one: its neighbours, what it cites, and what stands below an article.

export interface Mention {
  citation: string;
  title?: string;
}

export function mentionOf(row: DocumentRow): Mention {
  return { citation: citationOf(row), title: row.title };
}

/** What an article refers to, and what stands below it. The links that lead to it are those of today's texts. */
export async function joinedTo(
  library: Library,
  whole: OpenedDocument,
  opened: OpenedDocument,
): Promise<{ cites: CitedProvision[] } & Partial<Below>> {
  const [{ provisionsCited }, { below }] = await Promise.all([
    import("../../library/statutes/cites.ts"),
    import("../../library/statutes/related.ts"),
  ]);
  const { blocks } = opened.content;
  const joined = await library.readIfUsable(NO_DOCUMENTS, (store) => {
    const coverage = coverageOf(store, KIND_NAMES, library);
    return {
      cites: provisionsCited(store, whole, blocks),
      ...below(store, whole, citableLabels(opened, whole)),
      coverage: coverage.complete ? undefined : coverage,
    };
  });
  return joined ?? { cites: provisionsCited(undefined, whole, blocks) };
}

export function surroundingsOf(
  store: Store,
  opened: OpenedDocument,
  isStoredText: boolean,
): { previous: Mention | null; next: Mention | null; cites: Mention[] } | undefined {
  const row = documentByKey(store, keyOf(opened));
  if (!row) return undefined;
  const [previous, next] = isInBooks(kindNamed(row.kind)) && !row.appendix ? neighboursOf(store, row) : [];
  return {
    previous: previous ? mentionOf(previous) : null,
    next: next ? mentionOf(next) : null,
    // Links are kept for the current wording only.
    cites: opened.content.edition
      ? []
      : citesOf(
          store,
          row,
          isStoredText || wordingHash(opened.content) === row.hash ? linksFrom(store, row.id) : linksIn(opened),
        ),
  };
}

function citesOf(store: Store, row: DocumentRow, links: Link[]): Mention[] {
  const cites = new Map<string, Mention>();
  const seen = new Set<string>();
  for (const { target, through } of links) {
    // A long text cites the same few articles thousands of times.
    if (seen.size === seen.add(`${target} ${through}`).size) continue;
    if (isDesignation(target)) {
      const letter = letterLinkedAs(store, target);
      if (letter && letter.id !== row.id) cites.set(citationOf(letter), mentionOf(letter));
      continue;
    }
    const cited = documentsLinkedAs(store, target, through ?? target);
    const mentions =
      cited.length > 0
        ? cited.filter(({ id }) => id !== row.id).map(mentionOf)
        : (through ? [target, through] : [target]).map((each) => ({ citation: citationOfTarget(each) }));
    for (const mention of mentions) cites.set(mention.citation, mention);
  }
  return [...cites.values()];
}
