import { obtainPdf } from "../../library/files/pdfs.ts";
import type { Library } from "../../library/library.ts";
import type { OpenedDocument } from "../../library/opened.ts";
import { fullAddress } from "../../model/links.ts";
import { jsonLength } from "../../render/paging.ts";
import { type Amendments, amendmentsOf, pagesOf, type ShownPage } from "../../render/pdf-text.ts";
import { provenanceOf } from "../../render/provenance.ts";
import { type NextAction, NtaError, refusal } from "../../support/errors.ts";

/** In characters of JSON, for all the PDFs of an MCP answer. */
const LONGEST_PAGED = 16_000;

export interface ReadPdf extends Amendments {
  url: string;
  pages?: ShownPage[];
  /** Later pages did not fit in the answer. They are kept and searchable all the same. */
  truncated?: true;
  content_notes?: string[];
  error?: string;
}

/** Reads the attachments at these indexes. One that fails does not stop the others. */
export async function readAll(
  library: Library,
  { content, origin }: OpenedDocument,
  indexes: number[],
  isPaged = false,
): Promise<ReadPdf[]> {
  const texts: ReadPdf[] = [];
  let room = isPaged ? LONGEST_PAGED : Infinity;
  const fits = (value: unknown): boolean => {
    room -= jsonLength(value);
    return room >= 0;
  };
  for (const href of indexes.map((index) => content.pdfs?.[index]?.href ?? "")) {
    const url = fullAddress(href, origin);
    try {
      if (!href.startsWith("/")) throw new NtaError("OUT_OF_SCOPE", "国税庁サイトの外にあるため、取得しませんでした");
      const pdf = await obtainPdf(library, href);
      const { changes, changes_total } = await amendmentsOf(library, pdf, isPaged);
      const all = pagesOf(pdf.content.blocks);
      const [shownChanges, pages] = [changes?.filter(fits), all.filter(fits)];
      const truncated = pages.length < all.length || undefined;
      texts.push({
        url,
        changes: shownChanges,
        changes_total,
        pages,
        truncated,
        content_notes: provenanceOf(pdf).content_notes,
      });
    } catch (error) {
      texts.push({ url, error: refusal(error).message });
    }
  }
  return texts;
}

export function restOf(texts: ReadPdf[]): NextAction[] {
  return texts
    .filter(({ truncated }) => truncated)
    .map(({ url }) => ({ action: "nta_get", reason: "この PDF の全文を読めます", example: { citation: url } }));
}
