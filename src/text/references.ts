import { lookUpName } from "./abbreviations.ts";
import type { Provision } from "./citation-laws.ts";
import { type Citation, readCitations } from "./citations.ts";
import { foldWidth } from "./fold.ts";

export interface LawReference extends Provision {
  law_name: string;
  raw: string;
}

export interface CircularReference {
  name: string;
  clause?: string;
  raw: string;
}

export interface References {
  laws: LawReference[];
  circulars: CircularReference[];
  /** Fragments that name nothing we can read. */
  unread: string[];
}

// Commas inside a title do not end a fragment.
const FRAGMENT = /(?:「[^「」\n]{0,200}」|[^、,\n])+/g;
const WHOLE_LAW = /^(.+(?:法|令|規則|法律|条約|協定|議定書|告示(?:第\d+号)?))(?:\([^()]*\)|「.*」)?$/;
const SINGLE_CIRCULAR = /[課直間徴査官][\p{sc=Han}]?(?:\(.\))?\d+(?:-\d+)?|通達/u;

/** Reads a list of authorities, as under 【関係法令通達】, where every fragment names one. */
export function readReferences(paragraphs: string[]): References {
  const references: References = { laws: [], circulars: [], unread: [] };
  const text = foldWidth(paragraphs.join("\n"));
  const citations = readCitations(text);
  let next = 0;
  for (const { 0: fragment, index } of text.matchAll(FRAGMENT)) {
    let isRead = (citations[next - 1]?.end ?? 0) > index;
    for (; (citations[next]?.start ?? Number.POSITIVE_INFINITY) < index + fragment.length; next++) {
      add(references, citations[next] as Citation, text);
      isRead = true;
    }
    const raw = fragment.trim().replace(/^(?:\(\d+\)|\d+[ .]|・) */, "");
    if (!isRead && raw) addWhole(references, raw);
  }
  return references;
}

function add({ laws, circulars }: References, citation: Citation, text: string): void {
  const raw = text.slice(citation.start, citation.end);
  if (citation.type === "law") {
    const { name, article, paragraph, item, appendix } = citation;
    laws.push({ law_name: name, article, paragraph, item, appendix, raw });
  } else if (citation.type === "clause") {
    circulars.push({ name: citation.name, clause: citation.number + (citation.part ?? ""), raw });
    if (citation.through) circulars.push({ name: citation.name, clause: citation.through, raw });
  }
}

/** A law or a single circular that is cited as a whole. */
function addWhole({ laws, circulars, unread }: References, raw: string): void {
  const law = WHOLE_LAW.exec(raw)?.[1];
  if (law) laws.push({ law_name: lookUpName(law)?.entry.formal ?? law, raw });
  else if (SINGLE_CIRCULAR.test(raw)) circulars.push({ name: /「(.+)」/.exec(raw)?.[1] ?? raw, raw });
  else unread.push(raw);
}
