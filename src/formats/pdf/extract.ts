import { getDocument } from "unpdf/pdfjs";
import { sumOf } from "../../support/arrays.ts";
import { causeOf } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { CmapFactory } from "./cmaps.ts";
import { type Columns, columnsHeadedBy, splitColumns } from "./comparison.ts";
import { lineOf, rowsOf } from "./lines.ts";
import type { Extraction, PdfPage } from "./pages.ts";
import { drawingOf } from "./rules.ts";
import { uprightPage } from "./runs.ts";

/** The lines of every page. A file can make this run for ever, so only the reading process calls it. */
export async function extract(data: Uint8Array): Promise<Extraction> {
  try {
    return await pagesIn(data);
  } catch (error) {
    if (error instanceof Error && error.name === "PasswordException")
      return { problem: "PDF がパスワードで保護されています" };
    return { problem: `PDF が壊れています（${causeOf(error).slice(0, 200)}）` };
  }
}

async function pagesIn(data: Uint8Array): Promise<Extraction> {
  const file = await getDocument({
    data,
    BinaryDataFactory: CmapFactory,
    cMapUrl: "cmaps/",
    cMapPacked: true,
    useWorkerFetch: false,
    disableFontFace: true,
    // Otherwise a damaged page comes back with part of its text, as if that were all.
    stopAtErrors: true,
    verbosity: 0,
  }).promise;
  if (file.numPages > LIMITS.pdfPages) return { problem: `PDF が上限の ${LIMITS.pdfPages} ページを超えています` };
  const pages: PdfPage[] = [];
  let columns: Columns | undefined;
  let characters = 0;
  for (let number = 1; number <= file.numPages; number++) {
    const page = await file.getPage(number);
    const { runs, width, height, matrix } = await uprightPage(page);
    characters += sumOf(runs, ({ text }) => text.length);
    if (characters > LIMITS.pdfCharacters)
      return { problem: `PDF の文字数が上限の ${LIMITS.pdfCharacters} 字を超えています` };
    const rows = rowsOf(runs);
    const heading = rows.find((row) => columnsHeadedBy(row, width));
    if (heading) columns = columnsHeadedBy(heading, width);
    const table = columns && splitColumns(runs, await drawingOf(page, matrix), columns, heading);
    // A table can hold a page that is only a picture of a form, and go on after it.
    if (!table && runs.length > 1) columns = undefined;
    pages.push({ number, width, height, ...(table ?? { lines: rows.map(lineOf) }) });
    page.cleanup();
  }
  return { pages };
}
