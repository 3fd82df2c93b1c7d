import { foldWidth } from "../japanese/fold.ts";
import { lookUpName } from "./abbreviations.ts";
import type { Provision } from "./laws.ts";
import { type Citation, readCitations } from "./read.ts";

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

// Commas inside a title, a remark or an amount do not end a fragment.
const FRAGMENT = /(?:「[^「」\n]{0,200}」|\([^()\n]{0,100}\)|,(?=\d{3})|[^、,\n])+/g;
const WHOLE_LAW = /^(.+?(?:法|令|規則|法律|条約|協定|議定書|告示(?:第?\d+号)?))(?:\([^()]*\)|「.*」)?$/;
const SINGLE_CIRCULAR = /[課直間徴査官]\p{sc=Han}?(?:\(.\))?\d|通達/u;
// A single circular's items follow its title: 「…について」13、14.
const ITEM = String.raw`\d{1,3}(?:\(\d{1,2}\))?`;
const TITLED = new RegExp(`「(.+)」(?:\\(法令解釈通達\\))?(${ITEM}$)?`);
const LONE_ITEM = new RegExp(`^${ITEM}$`);

/** Reads a list of authorities, as under 【関係法令通達】, where every fragment names one. */
export function readReferences(paragraphs: string[]): References {
  const references: References = { laws: [], circulars: [], unread: [] };
  const text = foldWidth(paragraphs.join("\n"));
  const citations = readCitations(text);
  let next = 0;
  let previous = "";
  for (const { 0: fragment, index } of text.matchAll(FRAGMENT)) {
    const isContinued = (citations[next - 1]?.end ?? 0) > index;
    const first = next;
    while ((citations[next]?.start ?? text.length) < index + fragment.length) next++;
    const own = citations.slice(first, next);
    const raw = fragment.trim().replace(/^(?:\(\d+\)|\d+[ .]|・) */, "");
    // The title of a single circular can name an article, which is not what is cited.
    const isInTitle = own[0] && text.slice(index, own[0].start).includes("「") && own[0].type === "law";
    if (own.length > 0 && !(isInTitle && SINGLE_CIRCULAR.test(raw)))
      for (const each of own) add(references, each, text);
    else if (raw && !isContinued) addWhole(references, raw, previous);
    previous = raw;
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
function addWhole({ laws, circulars, unread }: References, raw: string, previous: string): void {
  const law = WHOLE_LAW.exec(raw)?.[1];
  const last = circulars.at(-1);
  if (law) {
    laws.push({ law_name: lookUpName(law)?.entry.formal ?? law, raw });
  } else if (SINGLE_CIRCULAR.test(raw)) {
    const [, name = raw, clause] = TITLED.exec(raw) ?? [];
    circulars.push({ name, clause, raw });
  } else if (last?.clause && LONE_ITEM.test(raw) && last.raw === previous) {
    circulars.push({ name: last.name, clause: raw, raw });
  } else {
    unread.push(raw);
  }
}
