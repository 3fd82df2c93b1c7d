import { join } from "node:path";
import { citationOf } from "../../citations/keys.ts";
import { indexMarkWithNotice } from "../../library/describe/index-mark.ts";
import { legalStatusOf, summaryOfOpened } from "../../library/describe/summary.ts";
import { obtainDocument, typedId } from "../../library/documents/by-id.ts";
import { fileNames, safeName } from "../../library/files/file-names.ts";
import { type SavedPdf, savePdf } from "../../library/files/save-pdf.ts";
import type { Library } from "../../library/library.ts";
import { withClient } from "../../library/live.ts";
import type { OpenedDocument } from "../../library/opened.ts";
import {
  type AttachedPdf,
  attachmentsOf,
  inKindOrder,
  PDF_KIND_NAMES,
  PDF_KINDS,
  type PdfKind,
} from "../../render/attachments.ts";
import { NTA } from "../../sources/nta/site.ts";
import { filesFolder } from "../../store/location.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { argumentName, worded } from "../../support/audience.ts";
import type { NextAction } from "../../support/errors.ts";
import { defineTool } from "../definition/tool.ts";
import { LETTER_KINDS } from "./letters.ts";
import { readAll, restOf } from "./read-pdfs.ts";

// The tools and options of pdf-reader-mcp.
const READERS = { tables: "extract_tables", text: "read_text", sample: "summarize" };
const URL_OPTIONS: Partial<Record<PdfKind, object>> = { comparison: { split_columns: 2 }, unknown: { pages: "1" } };

export const inspectPdf = defineTool({
  name: "nta_inspect_pdf_meta",
  usage: "pdf <docType> <docId>",
  examples: ["pdf kaisei shohi/0026003-067", "pdf kaisei shohi/0026003-067 --read --text"],
  title: "添付 PDF を調べる",
  description:
    "文書の添付 PDF を種類（新旧対照表、別紙など）と読み方つきで一覧にする。save で手元に保存できる。read で中身をページごとに読める。",
  help: "文書の添付 PDF を、種類（新旧対照表、別紙など）と一緒に並べます。--save で保存し、--read で中身を読めます。",
  params: {
    docType: {
      type: "string",
      required: true,
      values: [...LETTER_KINDS.map(({ kind }) => kind), "tax-answer"],
      description: "文書の種別",
    },
    docId: { type: "string", required: true, description: "検索結果の docId", help: "検索結果で種別の後ろに出る ID" },
    kind: { type: "string", values: PDF_KIND_NAMES, description: "PDF の種類で絞る" },
    save: { type: "boolean", description: "PDF を保存して、そのパスを返す" },
    read: { type: "boolean", description: "PDF の文面を返し、検索できるようにする。新旧対照表は改正前後に分ける" },
  },
  reach: "saves",
  async run({ docType, docId, kind, save, read }, { library, paged }) {
    const opened = await obtainDocument(library, docType, typedId(docType, docId), false);
    const all = attachmentsOf(opened);
    const pdfs = inKindOrder(all.filter((pdf) => !kind || pdf.kind === kind));
    const saved = save ? await saveAll(library, opened, all, pdfs) : undefined;
    const failures = saved?.filter(({ error }) => error).length;
    const unsaved = failures
      ? `${pdfs.length} 件のうち ${failures} 件を保存できませんでした。${worded({ programs: "理由は saved の error にあります。", people: "" })}`
      : undefined;
    const texts = read
      ? await readAll(
          library,
          opened,
          pdfs.map((pdf) => all.indexOf(pdf)),
          paged,
        )
      : undefined;
    const unread = texts?.filter(({ error }) => error).length;
    return {
      citation: citationOf(opened),
      docType,
      docId: opened.docId,
      title: opened.content.title,
      sourceUrl: opened.url,
      attachedPdfs: pdfs.map((pdf) => ({
        ...pdf,
        read_strategy: PDF_KINDS[pdf.kind].read_strategy,
        layout_note: PDF_KINDS[pdf.kind].layout_note,
      })),
      saved,
      read: texts,
      ok: (saved || texts) && !failures && !unread,
      standing: summaryOfOpened(opened).standing,
      ...indexMarkWithNotice(opened.withdrawnAt),
      note: kind && pdfs.length === 0 ? noneOfKind(opened, kind, all) : unsaved,
      next_actions: unlessEmpty(texts ? restOf(texts) : actionsFor(pdfs, saved)),
      legal_status: legalStatusOf(opened),
    };
  },
});

function noneOfKind(opened: OpenedDocument, wanted: PdfKind, all: AttachedPdf[]): string {
  const present = [...new Set(inKindOrder(all).map((pdf) => pdf.kind))];
  const advice =
    opened.kind === "kaisei" && wanted === "comparison" && present.includes("attachment")
      ? `別紙が新旧対照表のこともあるので、${argumentName("kind")}="attachment" も試してください。`
      : "";
  return `${argumentName("kind")}="${wanted}" の PDF はありません。この文書にある種類: ${present.join("、") || "なし"}。${advice}`;
}

function saveAll(
  library: Library,
  opened: OpenedDocument,
  all: AttachedPdf[],
  wanted: AttachedPdf[],
): Promise<SavedPdf[]> {
  const folder = join(filesFolder(), opened.kind, ...opened.docId.split("/").map(safeName));
  const names = fileNames(all.map(({ url }) => url));
  return withClient(NTA, library.options.baseUrl ? library.requiredOriginOf(NTA) : opened.origin, async (site) => {
    const saved: SavedPdf[] = [];
    for (const pdf of wanted) {
      const index = all.indexOf(pdf);
      saved.push(
        await savePdf(site, pdf.url, opened.content.pdfs?.[index]?.href ?? "", folder, names[index] as string),
      );
    }
    return saved;
  });
}

/** One way to read each kind present, then the first PDF for clients that read PDFs themselves. */
function actionsFor(pdfs: AttachedPdf[], saved: SavedPdf[] | undefined): NextAction[] {
  const actions = pdfs.flatMap(({ kind, url }, index): NextAction[] => {
    if (pdfs[index - 1]?.kind === kind) return [];
    const { label, read_strategy } = PDF_KINDS[kind];
    const path = saved?.[index]?.path;
    return [
      {
        action: `pdf-reader-mcp:${path ? READERS[read_strategy] : "read_url"}`,
        reason: `PDF（${label}）を読めます`,
        example: path ? { file_path: path } : { url, ...URL_OPTIONS[kind] },
      },
    ];
  });
  const example = { url: pdfs[0]?.url, path: saved?.[0]?.path ?? undefined };
  return pdfs.length > 0
    ? [...actions, { action: "read_pdf", reason: "PDF を読めるクライアントなら、そのまま開けます", example }]
    : [];
}
