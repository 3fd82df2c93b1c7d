import { unlessEmpty } from "../arrays.ts";
import { NtaError } from "../errors.ts";
import { BOOKS, type Book, baseLaws, bookByAbbr, booksNamed } from "../kinds/books.ts";
import type { Block, Image } from "../kinds/document.ts";
import { KINDS } from "../kinds/index.ts";
import { lookUpName } from "../text/abbreviations.ts";
import { citationOf } from "../text/keys.ts";
import { blockLines, plainText } from "../text/wording.ts";
import { getLawAction, referralFor, searchAction } from "./actions.ts";
import type { Library } from "./library.ts";
import { obtainClause } from "./lookup/clause.ts";
import type { Held } from "./lookup/held.ts";
import { clauseNumberIn, splitName } from "./lookup/locate.ts";
import { blocksInMarkdown, escaped, footer, indexMarkLines, joined, noteLines } from "./markdown.ts";
import { pageOfText } from "./paging.ts";
import { attachmentsOf } from "./pdf-kinds.ts";
import { provenanceOf } from "./provenance.ts";
import { foldedId, format, page } from "./shared-params.ts";
import { imagesOf } from "./summary.ts";
import { defineTool } from "./tool.ts";

const LIVE_BOOKS = BOOKS.filter(({ basic }) => basic).map(({ formal }) => formal);

export const getTsutatsu = defineTool({
  name: "nta_get_tsutatsu",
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
    const held = await obtainNamed(context.library, args.name, args.clause);
    const book = bookByAbbr(held.taxonomy) as Book;
    const { title } = held.content;
    const lineSize = args.format === "json" ? sizeInJson : undefined;
    const { blocks, next, ...paging } = pageOfText("nta_get_tsutatsu", held.content.blocks, args, context, lineSize);
    const laws = baseLaws(book);
    const attachedPdfs = attachmentsOf(held);
    if (args.format === "markdown") {
      return joined([
        `## ${held.docId}${title && `（${escaped(title)}）`}`,
        ...indexMarkLines(held),
        ...blocksInMarkdown(blocks, 3, true),
        ...noteLines(held),
        ...attachedPdfs.map((pdf) => `添付 PDF: ${escaped(pdf.title)} ${pdf.url}`),
        ...footer(held, `引用: ${citationOf(held)}`, `解釈の対象になる法律: ${laws.join("、")}`),
      ]);
    }
    return {
      citation: citationOf(held),
      tsutatsu: book.formal,
      abbr: book.abbr,
      clause: {
        clauseNumber: held.docId,
        title,
        paragraphs: blocks.flatMap((block) => paragraphsOf(block, held.origin)),
        fullText: [title, plainText(blocks)].filter(Boolean).join("\n"),
      },
      page: paging.page,
      pages: paging.pages,
      sourceUrl: held.origin + held.path,
      fetchedAt: held.fetchedAt,
      ...provenanceOf(held),
      attachedPdfs: unlessEmpty(attachedPdfs),
      legal_status: KINDS.tsutatsu.legal,
      base_laws: laws,
      next_actions: [...next, getLawAction(laws[0])],
    };
  },
});

async function obtainNamed(library: Library, typedName: string, typedClause = ""): Promise<Held> {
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
    throw new NtaError("INVALID_ARGUMENT", "clause（条項の番号）を指定してください", {
      hint: `例: ${[...new Set([books[0]?.example ?? "5-1-9", "5-1-9", "34-1"])].join("、")}。番号が分からないときは nta_search_tsutatsu で探せます。`,
      detail: { issues: [{ path: "clause", message: "必須の引数です" }] },
      resolved,
    });
  }
  if (books.length === 0) {
    throw new NtaError("TSUTATSU_NOT_FOUND", `${resolved.formal}は収録していません`, {
      hint: `国税庁サイトからその場で取得できるのは ${LIVE_BOOKS.join("、")} の 4 つだけで、この通達は投入の対象でもありません。`,
      supported_for_live: LIVE_BOOKS,
      resolved,
    });
  }
  return obtainClause(library, books, clause).catch((error: unknown) => {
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
