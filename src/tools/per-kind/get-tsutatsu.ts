import { lookUpName } from "../../citations/abbreviations.ts";
import { citationOf } from "../../citations/keys.ts";
import { getLawAction, referralFor, searchAction } from "../../library/actions.ts";
import { obtainClause } from "../../library/clauses/open.ts";
import { imagesOf, legalStatusOf } from "../../library/describe/summary.ts";
import type { Library } from "../../library/library.ts";
import { clauseNumberIn, splitName } from "../../library/locate.ts";
import type { OpenedDocument } from "../../library/opened.ts";
import type { Book } from "../../model/book.ts";
import type { Block, Image } from "../../model/document.ts";
import { blockLines, plainText } from "../../model/wording.ts";
import { attachmentsOf } from "../../render/attachments.ts";
import { escaped, inMarkdown, sourceLines } from "../../render/markdown.ts";
import { pageOfText } from "../../render/paging.ts";
import { provenanceOf } from "../../render/provenance.ts";
import { SHOWN } from "../../render/shown.ts";
import { BOOKS, baseLaws, bookByAbbr, booksNamed } from "../../sources/nta/circulars/books.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { toolName, worded } from "../../support/audience.ts";
import { NtaError } from "../../support/errors.ts";
import { format, page } from "../definition/shared-params.ts";
import { defineTool } from "../definition/tool.ts";
import { foldedId } from "../definition/values.ts";

const LIVE_BOOKS = BOOKS.filter(({ basic }) => basic).map(({ formal }) => formal);

export const getTsutatsu = defineTool({
  name: "nta_get_tsutatsu",
  usage: "get tsutatsu <name> <clause…>",
  examples: ["get tsutatsu 法基通 9-2-32"],
  title: "通達の条項を読む",
  description:
    "通達の名前と条項の番号から本文を返す。消基通・所基通・法基通・相基通は、DB に無ければ国税庁サイトから取得する。番号が分からないときは nta_search_tsutatsu で探す。",
  params: {
    name: { type: "string", required: true, description: "通達の略称か正式名（法基通、消費税法基本通達、措通 など）" },
    clause: { type: "string", description: "条項の番号（9-2-32、36・37共-1、第47条関係5、付表1 など）" },
    format,
    page,
  },
  reach: "live",
  async run(args, context) {
    const opened = await obtainNamed(context.library, args.name, args.clause);
    const book = bookByAbbr(opened.taxonomy) as Book;
    const { title } = opened.content;
    const lineSize = args.format === "json" ? sizeInJson : undefined;
    const { blocks, next, ...paging } = pageOfText("nta_get_tsutatsu", opened.content.blocks, args, context, lineSize);
    const laws = baseLaws(book);
    const attachedPdfs = attachmentsOf(opened);
    if (args.format === "markdown") {
      return inMarkdown(opened, blocks, {
        head: [`## ${opened.docId}${title && `（${escaped(title)}）`}`],
        topLevel: 3,
        indents: true,
        closing: attachedPdfs.map((pdf) => `添付 PDF: ${escaped(pdf.title)} ${pdf.url}`),
        footer: sourceLines(opened, `引用: ${citationOf(opened)}`, `解釈の対象になる法律: ${laws.join("、")}`),
      });
    }
    return {
      [SHOWN]: { opened, blocks },
      citation: citationOf(opened),
      tsutatsu: book.formal,
      abbr: book.abbr,
      clause: {
        clauseNumber: opened.docId,
        title,
        paragraphs: blocks.flatMap((block) => paragraphsOf(block, opened.origin)),
        fullText: [title, plainText(blocks)].filter(Boolean).join("\n"),
      },
      page: paging.page,
      pages: paging.pages,
      sourceUrl: opened.url,
      fetchedAt: opened.fetchedAt,
      ...provenanceOf(opened),
      attachedPdfs: unlessEmpty(attachedPdfs),
      legal_status: legalStatusOf(opened),
      base_laws: laws,
      next_actions: [...next, getLawAction(laws[0])],
    };
  },
});

async function obtainNamed(library: Library, typedName: string, typedClause = ""): Promise<OpenedDocument> {
  // Practitioners write the two as one word: 措通33の3-2.
  const split = lookUpName(typedName) ? undefined : splitName(foldedId(typedName));
  const isOneWord = split && /^[\d第旧別付前附非]/.test(split.rest);
  const resolved = lookUpName(isOneWord ? split.name : typedName)?.entry;
  // 第47条関係 and 5 are one number, but 9-2-3 and 2 must not become 9-2-32.
  const start = isOneWord && !(/\d$/.test(split.rest) && /^\d/.test(foldedId(typedClause))) ? split.rest : "";
  const clause = clauseNumberIn(resolved?.abbr ?? "", start + typedClause);
  if (!resolved) {
    throw new NtaError("ABBREVIATION_NOT_FOUND", `"${typedName}" という通達は辞書にありません`, {
      hint: `使える略称: ${BOOKS.map(({ abbr }) => abbr).join("、")}。正式名でも指定できます。`,
      next_actions: [searchAction("nta_search_tsutatsu", { keyword: typedName })],
    });
  }
  if (resolved.source_mcp_hint !== "houki-nta") {
    throw new NtaError("OUT_OF_SCOPE", `${resolved.formal}は通達ではありません`, {
      ...referralFor(resolved),
      resolved,
    });
  }
  const books = booksNamed(resolved.abbr);
  if (!clause) {
    throw new NtaError(
      "INVALID_ARGUMENT",
      worded({ programs: "clause（条項の番号）を指定してください", people: "条項の番号を指定してください" }),
      {
        hint: `例: ${[...new Set([books[0]?.example ?? "5-1-9", "5-1-9", "34-1"])].join("、")}。番号が分からないときは ${toolName("nta_search_tsutatsu")} で探せます。`,
        detail: { issues: [{ path: "clause", message: "必須の引数です" }] },
        resolved,
      },
    );
  }
  if (books.length === 0) {
    throw new NtaError("TSUTATSU_NOT_FOUND", `${resolved.formal}は収録していません`, {
      hint: `国税庁サイトからその場で取得できるのは ${LIVE_BOOKS.join("、")} の 4 つだけで、この通達は投入の対象でもありません。`,
      supported_for_live: LIVE_BOOKS,
      resolved,
    });
  }
  return obtainClause(library, books, clause, { mostListed: 50 }).catch((error: unknown) => {
    if (error instanceof NtaError && error.code === "TSUTATSU_NOT_FOUND") error.fields.supported_for_live = LIVE_BOOKS;
    if (error instanceof NtaError && /TSUTATSU_NOT_FOUND|INVALID_ARGUMENT/.test(error.code))
      error.fields.resolved = resolved;
    throw error;
  });
}

/** JSON gives each line twice: in `fullText`, and in an object of `paragraphs`. */
function sizeInJson(line: string): number {
  return 2 * line.length + 10;
}

/** A table is one paragraph a row. */
function paragraphsOf(block: Block, origin: string): { indent: number; text: string; images?: Image[] }[] {
  const images = block.images && imagesOf(block, origin);
  const indent = block.type === "paragraph" ? block.indent : 1;
  return blockLines(block).map((text, index) => ({ indent, text, images: index === 0 ? images : undefined }));
}
