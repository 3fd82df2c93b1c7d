import type { KindName } from "../model/document.ts";
import type { CitedDocument } from "../model/kind.ts";
import { KINDS } from "../sources/index.ts";

export interface DocumentCitation extends CitedDocument {
  type: "document";
  kind: KindName;
}

const idPatterns = new Map<KindName, RegExp>();

/** Where a width-folded text cites documents by a kind's label and an id, or in a form that the kind declares. */
export function documentCitationsIn(text: string, within?: string): DocumentCitation[] {
  return KINDS.flatMap(({ name: kind, label, idForm, citationsIn }) => {
    const found = citationsIn?.(text, within) ?? [];
    if (idForm && text.includes(label)) {
      const pattern = idPatterns.get(kind) ?? new RegExp(`${RegExp.escape(label)}[ :(「]{0,3}(${idForm})`, "g");
      idPatterns.set(kind, pattern);
      for (const { 0: written, 1: docId = "", index: start } of text.matchAll(pattern))
        found.push({ start, end: start + written.length, docId });
    }
    return found.map((cited) => ({ ...cited, type: "document", kind }) as const);
  });
}
