import { NO_DOCUMENTS } from "../library/db-errors.ts";
import { type TextLink, textLinksOf } from "../library/describe/text-links.ts";
import type { Library } from "../library/library.ts";
import type { OpenedDocument } from "../library/opened.ts";
import type { Block } from "../model/document.ts";
import { plainText } from "../model/wording.ts";
import { type DocumentView, nameOfView } from "../render/html/document.ts";
import { amendmentsOf } from "../render/pdf-text.ts";
import { SHOWN } from "../render/shown.ts";
import type { Answer, DocumentFields } from "../tools/get/answer.ts";
import type { Several } from "../tools/get/several.ts";

export type Got = Answer;

/** What a section, a range or a list lacks, a sentence for each thing. */
export function lacksOf({ failed, note, missing = [] }: Several): string[] {
  return [
    ...failed.map(({ citation, error }) => `開けません: ${citation}: ${error}`),
    ...(note ? [note] : []),
    ...missing.map(({ title, sourceUrl }) => `未取得: ${title || sourceUrl}`),
  ];
}

/** A section's heading, or else the first document's name: a whole list would fill the screen. */
export function titleOf(got: Got | Several, views: DocumentView[]): string {
  const first = views[0] ? nameOfView(views[0]) : got.citation;
  return ("failed" in got && got.title) || `${first}${views.length > 1 ? ` ほか ${views.length - 1} 件` : ""}`;
}

export function viewsOf(library: Library, got: Got | Several): Promise<DocumentView[]> {
  if (!("failed" in got)) return Promise.all([viewOf(library, got)]);
  const withChanges = async (each: DocumentFields): Promise<DocumentView> =>
    viewOf(library, { ...each, changes: (await amendmentsOf(library, each[SHOWN].opened)).changes });
  return Promise.all(got.documents.map(withChanges));
}

/** An answer of `get`, ready to be drawn. */
export async function viewOf(library: Library, got: DocumentFields & Partial<Got>): Promise<DocumentView> {
  const { opened, whole = opened } = got[SHOWN];
  const { citation, reference, changes = [], asOf: day, note = "" } = got;
  // 同項 in an excerpt means what it does in the whole text.
  return {
    opened,
    citation,
    reference,
    changes,
    asOf: day ? { day, note } : undefined,
    links: await linksOf(library, whole),
  };
}

async function linksOf(library: Library, document: OpenedDocument): Promise<Map<Block, TextLink[]>> {
  const { blocks } = document.content;
  const texts = blocks.map((block) => plainText([block]));
  const text = texts.join("\n");
  const links =
    (await library.readIfUsable(NO_DOCUMENTS, (store) => textLinksOf(store, document, text))) ??
    textLinksOf(undefined, document, text);
  const byBlock = new Map<Block, TextLink[]>();
  let [next, offset] = [0, 0];
  for (const [index, block] of blocks.entries()) {
    const end = offset + (texts[index] as string).length;
    for (let link = links[next]; link && link.start <= end; link = links[++next])
      byBlock.getOrInsert(block, []).push({ ...link, start: link.start - offset, end: link.end - offset });
    offset = end + 1;
  }
  return byBlock;
}
