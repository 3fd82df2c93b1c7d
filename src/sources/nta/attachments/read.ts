import { blocksByPage } from "../../../formats/pdf/blocks.ts";
import { changesIn } from "../../../formats/pdf/changes.ts";
import { readPdf } from "../../../formats/pdf/read.ts";
import type { EntryFiles, Reading } from "../../../model/entry.ts";
import { unlessEmpty } from "../../../support/arrays.ts";
import { fileNameOf } from "../../../support/paths.ts";

const LONGEST_OWN_TITLE = 80;
const SHORTEST_OWN_TITLE = 6;

/** A PDF as one document, page by page. */
export async function readAttachment({ collection, listed, file }: EntryFiles): Promise<Reading> {
  const { path, label, date, place, superseded, tax = "sonota" } = listed;
  const pages = await readPdf((await file()).body);
  const blocks = blocksByPage(pages);
  const withText = new Set(blocks.flatMap(({ type, address }) => (type === "paragraph" && address?.[0]) || []));
  const firstLine = pages[0]?.lines.find(({ text }) => text.length >= SHORTEST_OWN_TITLE)?.text;
  const content = {
    title: label || (firstLine?.slice(0, LONGEST_OWN_TITLE).toWellFormed() ?? fileNameOf(path)),
    blocks: withText.size > 0 ? blocks : [],
    place,
    issuedAt: date,
    superseded,
    pagesWithoutText: unlessEmpty(
      pages.map(({ number }) => number).filter((number) => !withText.has(`${number}ページ`)),
    ),
    changes: unlessEmpty(changesIn(pages)),
  };
  return { documents: [{ kind: collection.kind, docId: path, taxonomy: tax, path, content }] };
}
