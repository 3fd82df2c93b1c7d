import { citationOf } from "../../citations/keys.ts";
import { legalStatusOf } from "../../library/describe/summary.ts";
import { isStored, obtainDocument, typedId } from "../../library/documents/by-id.ts";
import type { OpenedDocument } from "../../library/opened.ts";
import type { Block } from "../../model/document.ts";
import { fullAddress } from "../../model/links.ts";
import { blockLines } from "../../model/wording.ts";
import { type AttachedPdf, attachmentsOf, inKindOrder, PDF_KINDS } from "../../render/attachments.ts";
import { escaped, inMarkdown, quoted, sourceName, tableOf } from "../../render/markdown.ts";
import { pageOfText } from "../../render/paging.ts";
import { provenanceOf } from "../../render/provenance.ts";
import { SHOWN } from "../../render/shown.ts";
import { kindNamed } from "../../sources/index.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { argumentName, worded } from "../../support/audience.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { format, page } from "../definition/shared-params.ts";
import { defineTool, type Tool } from "../definition/tool.ts";
import { LETTER_KINDS, type LetterKind } from "./letters.ts";

const NUMBERED_LABEL = /^[①-⑳]/;

export const letterGetters = LETTER_KINDS.map(letterGetter);

function letterGetter(letter: LetterKind): Tool {
  const { kind, getTool: name, idForm: form, idExample: example } = letter;
  const { label, docType } = kindNamed(kind);
  return defineTool({
    name,
    usage: `get ${kind} <docId>`,
    examples: [`get ${kind} ${example}`],
    title: `${label}を読む`,
    description: `検索結果の docId から、ローカル DB にある${label}の本文と添付 PDF の一覧を返す。${letter.getAdvice}`,
    help: `ローカル DB にある${label}の本文と、添付 PDF の一覧を表示します。`,
    params: {
      docId: {
        type: "string",
        required: true,
        description: `検索結果の docId（例: ${example}）`,
        help: `検索結果で種別の後ろに出る ID（例: ${example}）`,
      },
      format,
      page,
    },
    async run(args, context) {
      const docId = typedId(kind, args.docId);
      if (!form.test(docId) && !(await isStored(context.library, kind, docId)))
        throw invalid(
          "docId",
          args.docId,
          `${example} のような形で指定してください`,
          `${argumentName("docId")} は検索結果か houki-nta list に出ています。`,
        );
      const opened = await obtainDocument(context.library, kind, docId);
      const { title, issuedAt = null, issuer = null, missingParts } = opened.content;
      const { blocks, next, page: current, pages } = pageOfText(name, opened.content.blocks, args, context);
      if (args.format === "markdown") return letterInMarkdown(opened, blocks, letter);
      return {
        [SHOWN]: { opened, blocks },
        citation: citationOf(opened),
        document: {
          docType,
          docId: opened.docId,
          taxonomy: opened.taxonomy,
          title,
          issuedAt,
          issuer,
          fullText: blocks.flatMap((block) => linesOf(block, letter)).join("\n"),
          attachedPdfs: attachmentsOf(opened),
          sourceUrl: opened.url,
          fetchedAt: opened.fetchedAt,
          orphanedAt: opened.withdrawnAt,
        },
        page: current,
        pages,
        ...provenanceOf(opened),
        missing_parts: missingParts?.map((path) => fullAddress(path, opened.origin)),
        legal_status: legalStatusOf(opened),
        next_actions: unlessEmpty(next),
      };
    },
  });
}

function linesOf(block: Block, { isPlain, hasForms }: LetterKind): string[] {
  if (block.type === "heading") return [isPlain || block.text.startsWith("【") ? block.text : `【${block.text}】`];
  if (block.type !== "table" || !hasForms) return blockLines(block);
  // A ruling's form pairs numbered labels with values. Other tables keep their columns.
  return block.rows.map((row) => {
    const isPair = row.length === 2 || row.some((cell) => NUMBERED_LABEL.test(cell));
    if (!isPair) return blockLines({ type: "table", rows: [row] }).join("");
    const cells = row.filter(Boolean);
    return cells.reduce((line, cell, index) => {
      if (index === 0) return cell;
      const isLabel = NUMBERED_LABEL.test(cell) && index < cells.length - 1;
      return `${line}${isLabel ? " " : ": "}${cell}`;
    }, "");
  });
}

function letterInMarkdown(opened: OpenedDocument, blocks: Block[], { isPlain }: LetterKind): string {
  const { kind, docId, taxonomy, content } = opened;
  const facts = {
    種別: isPlain ? undefined : kindNamed(kind).label,
    発出日: content.issuedAt,
    税目: taxonomy,
    docId: `\`${docId}\``,
    出典: opened.url,
    取得: opened.fetchedAt,
    取得元: sourceName(opened),
  };
  const bullets = Object.entries(facts).flatMap(([name, value]) => (value ? `- **${name}**: ${value}` : []));
  return inMarkdown(opened, blocks, {
    head: [`# ${escaped(content.title)}`, bullets.join("\n")],
    markPrefix: "- ",
    opening: [content.issuer && `## 宛先・発出者\n\n${quoted(escaped(content.issuer))}`, "## 本文"],
    topLevel: 3,
    footer: [...pdfSection(inKindOrder(attachmentsOf(opened))), "---", `*${legalStatusOf(opened).note}*`],
  });
}

function pdfSection(pdfs: AttachedPdf[]): string[] {
  if (pdfs.length === 0) return [];
  const rows = pdfs.map(({ kind, title, sizeKb, url }) => [
    PDF_KINDS[kind].label,
    title,
    sizeKb ? `${sizeKb} KB` : "-",
    PDF_KINDS[kind].read_strategy,
    url,
  ]);
  const kinds = [...new Set(pdfs.map(({ kind }) => PDF_KINDS[kind]))];
  return [
    `## 添付 PDF (${pdfs.length} 件)`,
    quoted(
      worded({
        programs:
          "PDF の中身はここでは読みません。pdf-reader-mcp の `read_url` に URL を渡すか、`nta_inspect_pdf_meta` を `save: true` で呼んでから `extract_tables` を使ってください。",
        people: "PDF の中身は、`houki-nta get` に URL を渡すと読めます。",
      }),
    ),
    tableOf([["種別", "タイトル", "サイズ", "読み方", "URL"], ...rows]),
    "### 読み方",
    kinds.map(({ label, layout_note }) => `- ${label}: ${layout_note}`).join("\n"),
  ];
}
