import { fold } from "../japanese/fold.ts";
import { plainSpelling } from "../japanese/spelling.ts";
import type { Document } from "../model/document.ts";
import { wordingHash } from "../model/wording.ts";
import { kindNamed } from "../sources/index.ts";
import { numberKey } from "../sources/nta/circulars/clause-number.ts";
import { sumOf } from "../support/arrays.ts";
import { type LinkRow, linksByRow } from "./links.ts";
import { packText } from "./packing.ts";
import { passagesOf, topicsOf } from "./passages.ts";
import { type PlaceRow, placeRowsOf } from "./places.ts";
import { FIRST_ASIDE, headRow, MOST_ASIDES, NUMBER, PLACE, TITLE, TOPICS, textRow } from "./rows.ts";
import { type IndexedText, indexedText } from "./search-index.ts";

/**
 * What is stored of a document and takes time to work out. It needs no DB, so another thread can do it. Its rows are
 * counted from the document's first, since the document may have no id yet.
 */
export interface Indexing {
  rows: IndexedText[];
  places: PlaceRow[];
  links: LinkRow[];
  /** The length of its body. */
  size: number;
  hash: string;
  packedContent: Uint8Array;
}

export function indexingOf(document: Document): Indexing {
  const { content } = document;
  const [body, aside] = passagesOf(document, FIRST_ASIDE, MOST_ASIDES);
  const passages = new Map(body.map((passage, slot) => [textRow(0, slot), passage]));
  for (const [slot, passage] of aside.entries()) passages.set(textRow(0, FIRST_ASIDE + slot), passage);
  const texts = new Map([...passages].map(([row, { text }]) => [row, text]));
  const links = linksByRow(document, texts);
  texts.set(headRow(0, TITLE), content.title);
  texts.set(headRow(0, PLACE), content.place?.join("\n") ?? "");
  texts.set(headRow(0, TOPICS), topicsOf(fold(content.title)).map(plainSpelling).join("\n"));
  if (kindNamed(document.kind).isNumbered) texts.set(headRow(0, NUMBER), numberKey(fold(document.docId)));
  return {
    rows: [...texts].filter(([, text]) => text).map(([row, text]) => indexedText(row, text)),
    places: placeRowsOf(passages),
    links,
    size: sumOf(body, ({ text }) => text.length),
    hash: wordingHash(content),
    packedContent: packText(JSON.stringify(content)),
  };
}
