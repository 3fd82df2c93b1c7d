import { foldWidth, foldWidthAndSpaces } from "../japanese/fold.ts";
import type { OpenedDocument } from "../library/opened.ts";
import type { KindName } from "../model/document.ts";
import { fullAddress } from "../model/links.ts";
import { kindNamed } from "../sources/index.ts";

/** In the order in which responses list them. */
export const PDF_KINDS = {
  comparison: {
    label: "新旧対照表",
    read_strategy: "tables",
    layout_note:
      "左右 2 列の表です。ふつうは左が改正後、右が改正前ですが、見出し行で確かめてください。（同左）（省略）（新設）（削除）【新設】【削除】【一部改正】は変更の種類を示します。表として読めないときは、2 段組みとして読んでください。",
  },
  attachment: {
    label: "別紙・別表",
    read_strategy: "tables",
    layout_note:
      "表として読めれば表として、読めなければ文章として読んでください。改正通達では、別紙が新旧対照表そのものであることがよくあります。",
  },
  "qa-pdf": { label: "Q&A", read_strategy: "text", layout_note: "問と答が交互に並ぶ文章です。" },
  related: { label: "参考資料", read_strategy: "text", layout_note: "本文を補う参考資料です。" },
  notice: { label: "通知", read_strategy: "text", layout_note: "お知らせの文書で、ふつうは結論には関わりません。" },
  unknown: {
    label: "その他",
    read_strategy: "sample",
    layout_note: "題名からは種類が分かりません。まず 1 ページ目を見てください。",
  },
} as const;

export type PdfKind = keyof typeof PDF_KINDS;

export const PDF_KIND_NAMES = Object.keys(PDF_KINDS) as PdfKind[];

export interface AttachedPdf {
  title: string;
  url: string;
  sizeKb?: number;
  kind: PdfKind;
}

// The first that matches wins.
const TITLE_TESTS: [RegExp, PdfKind][] = [
  [/新旧対照表|新旧対応表|対比表/, "comparison"],
  [/Q&A|質疑応答|FAQ/i, "qa-pdf"],
  [/別紙|別表|様式|付録|添付資料/, "attachment"],
  [/通知|お知らせ|連絡/, "notice"],
  [/参考|関連資料/, "related"],
];
const NUMBERED_ATTACHMENT = /^\(?別紙\d+(?:-\d+)?\)?(?:\(PDF[^()]*\))?$/i;

export function attachmentsOf({ content, kind, origin }: OpenedDocument): AttachedPdf[] {
  return (content.pdfs ?? []).map(({ title, href }) => ({
    title,
    url: fullAddress(href, origin),
    sizeKb: sizeKbIn(title),
    kind: pdfKindOf(title, kind),
  }));
}

function sizeKbIn(title: string): number | undefined {
  const [, amount, unit] = /(\d[\d,]*(?:\.\d+)?) ?([KM])B/i.exec(foldWidth(title)) ?? [];
  if (!amount) return undefined;
  return Math.round(Number(amount.replaceAll(",", "")) * (unit?.toUpperCase() === "M" ? 1024 : 1));
}

function pdfKindOf(title: string, attachedTo: KindName): PdfKind {
  const plain = foldWidthAndSpaces(title);
  // An amendment's 別紙1 is its comparison table.
  if (kindNamed(attachedTo).role === "notice" && NUMBERED_ATTACHMENT.test(plain)) return "comparison";
  return TITLE_TESTS.find(([pattern]) => pattern.test(plain))?.[1] ?? "unknown";
}

export function inKindOrder(pdfs: AttachedPdf[]): AttachedPdf[] {
  return pdfs.toSorted((a, b) => PDF_KIND_NAMES.indexOf(a.kind) - PDF_KIND_NAMES.indexOf(b.kind));
}

/** Whether the site has no page for it, so that all its words are in an attachment. */
export function isOnlyPdf({ content: { blocks, pdfs = [] } }: OpenedDocument): boolean {
  return blocks.length === 0 && pdfs.length > 0;
}
