import { type PdfPage, withoutUnderlines } from "./pages.ts";

/** The lines of a PDF, with a form feed between pages. A page without text would pass for one without citations. */
export function textOfPages(pages: PdfPage[]): string {
  const texts = pages.map(({ lines, sides }) =>
    [...lines, ...(sides?.after ?? []), ...(sides?.before ?? [])].map(({ text }) => withoutUnderlines(text)).join("\n"),
  );
  const blank = texts.findIndex((text) => text.trim() === "");
  if (blank >= 0)
    throw new Error(`${blank + 1} ページ目に文字がありません。画像なら文字認識をかけ、白紙なら除いてください`);
  return texts.join("\f");
}
