import { readStatuteLinks } from "../../citations/in-statutes/read.ts";
import { articleTarget, citationOf, citationOfTarget, targetOf } from "../../citations/keys.ts";
import { foldWidth } from "../../japanese/fold.ts";
import { withUnit } from "../../japanese/numerals.ts";
import type { Document } from "../../model/document.ts";
import { kindNamed } from "../../sources/index.ts";
import { isDesignation } from "../../sources/nta/designations.ts";
import type { DocumentRow } from "../../store/documents.ts";
import { linksIn } from "../../store/links.ts";
import { urlOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { letterLinkedAs } from "../letters/links.ts";
import { documentsLinkedAs } from "../statutes/supplements.ts";

interface LinkTarget {
  /** What opens it. */
  citation: string;
  /** These two are known where the DB has exactly one such document. */
  title?: string;
  sourceUrl?: string;
  /** It is an article or a letter that we cannot find in the DB. */
  isUnheld?: boolean;
}

/** A citation in a document's own words. Its offsets are those of `plainText`. */
export interface TextLink extends LinkTarget {
  start: number;
  end: number;
  address?: string;
}

/** Every citation in a text, in order, with those that a statute makes of its own paragraphs. */
export function textLinksOf(store: Store | undefined, document: Document, text: string): TextLink[] {
  const known = new Map<string, LinkTarget>([[targetOf(document), { citation: citationOf(document) }]]);
  const citedAs = (target: string, written: string): LinkTarget =>
    known.getOrInsertComputed(target, () => {
      const row = store && onlyDocumentAt(store, target);
      if (row) return { citation: citationOf(row), title: row.title, sourceUrl: urlOf(store, row) };
      if (isDesignation(target)) return { citation: written, isUnheld: true };
      return { citation: citationOfTarget(target), isUnheld: target.includes("#") };
    });
  if (kindNamed(document.kind).hasEditions)
    return readStatuteLinks(document).map(({ start, end, law, article, paragraph, item, through }) => ({
      start,
      end,
      ...citedAs(articleTarget(law, article), ""),
      address: through ? undefined : provisionAt(paragraph ?? (item && "1"), item),
    }));
  return linksIn(document, text)
    .map(({ start, end, target, parts }) => {
      const written = foldWidth(text.slice(start, end));
      const [paragraph, item] = parts?.split(" ")[0]?.split(".") ?? [];
      const ofLetter = isDesignation(target) ? target.split(" ")[1] : undefined;
      const address = provisionAt(paragraph, item) ?? ofLetter ?? /(?<=\d)\(\d+\)$/.exec(written)?.[0];
      return { start, end, ...citedAs(target, written), address };
    })
    .sort((a, b) => a.start - b.start);
}

function onlyDocumentAt(store: Store, target: string): DocumentRow | undefined {
  if (isDesignation(target)) return letterLinkedAs(store, target);
  const rows = documentsLinkedAs(store, target);
  return rows.length === 1 ? rows[0] : undefined;
}

function provisionAt(paragraph: string | undefined, item: string | undefined): string | undefined {
  return paragraph && `${withUnit(paragraph, "項")} ${withUnit(item ?? "", "号")}`.trim();
}
