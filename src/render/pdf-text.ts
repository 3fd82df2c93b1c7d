import { NO_DOCUMENTS } from "../library/db-errors.ts";
import { isPdfRead, tableChangesOf } from "../library/files/pdfs.ts";
import type { Library } from "../library/library.ts";
import type { OpenedDocument } from "../library/opened.ts";
import type { Block } from "../model/document.ts";
import { plainText } from "../model/wording.ts";
import { kindNamed } from "../sources/index.ts";
import { unlessEmpty } from "../support/arrays.ts";
import type { NextAction } from "../support/errors.ts";
import { attachmentsOf, isOnlyPdf } from "./attachments.ts";
import { escaped } from "./markdown.ts";
import { inGroups, jsonLength } from "./paging.ts";
import { underlinesShown, withUnderlines } from "./underlines.ts";

// What responses show of the text of PDFs.

/** In characters of JSON. The text that they stand beside needs most of an MCP answer. */
const LONGEST_CHANGES = 5_000;

export interface ShownPage {
  page: number;
  text: string;
  before?: string;
  after?: string;
}

export interface ShownChange {
  page: number;
  under?: string;
  before: string;
  after: string;
  sourceUrl: string;
}

export interface Amendments {
  changes?: ShownChange[];
  changes_total?: number;
}

export function pagesOf(blocks: Block[]): ShownPage[] {
  const paragraphs = underlinesShown(blocks).filter(({ type }) => type === "paragraph");
  return [...Map.groupBy(paragraphs, ({ address }) => Number.parseInt(address?.[0] ?? "", 10))].map(([page, own]) => {
    const textOf = (side?: string): string =>
      plainText(own.filter((block) => ("side" in block ? block.side === side : !side)));
    return { page, text: textOf(), before: textOf("before") || undefined, after: textOf("after") || undefined };
  });
}

/** What a document's 新旧対照表 change, and how to read those that have not been read, or a PDF that is its text. */
export async function amendmentsOf(
  library: Library,
  opened: OpenedDocument,
  isPaged = false,
): Promise<Amendments & { actions: NextAction[] }> {
  const { pdfs = [], changes: own } = opened.content;
  if (opened.address || (pdfs.length === 0 && !own)) return { actions: [] };
  const stored = await library.readIfUsable(NO_DOCUMENTS, (store) => ({
    changes: tableChangesOf(store, opened),
    isRead: pdfs.map(({ href }) => isPdfRead(store, href)),
  }));
  const all = (stored?.changes ?? tableChangesOf(undefined, opened)).map((change) => ({
    ...change,
    before: withUnderlines(change.before),
    after: withUnderlines(change.after),
  }));
  const [fitting = []] = inGroups(all, jsonLength, LONGEST_CHANGES);
  const shown = isPaged ? fitting.filter((change) => jsonLength(change) <= LONGEST_CHANGES) : all;
  const isCut = shown.length < all.length;
  // An amendment's table is often titled just 別紙.
  const tables = kindNamed(opened.kind).role === "notice" ? ["comparison", "attachment"] : ["comparison"];
  const actions = attachmentsOf(opened)
    .flatMap(({ kind, url }, index) => {
      const isUnreadTable = tables.includes(kind) && (isCut || !stored?.isRead[index]);
      const reason = isUnreadTable ? "新旧対照表で改正の内容を読めます" : "PDF の本文を読めます";
      const isOffered = isUnreadTable || (isOnlyPdf(opened) && !opened.isPdfOutOfReach);
      return isOffered ? { action: "nta_get", reason, example: { citation: url } } : [];
    })
    .slice(0, 3);
  return { changes: unlessEmpty(shown), changes_total: all.length || undefined, actions };
}

export function changesInMarkdown({ changes = [], changes_total: total = 0 }: Amendments): string[] {
  // Everything is escaped but our own marks.
  const shown = (text: string): string => escaped(text).replace(/\\(?=<\/?u>)/g, "");
  const items = changes.flatMap(({ page, under = "", before, after }) => [
    `### ${escaped(under)}${page} ページ`,
    `改正前: ${shown(before)}`,
    `改正後: ${shown(after)}`,
  ]);
  const rest =
    total > changes.length ? [`（全 ${total} か所のうち ${changes.length} か所。続きは PDF を開いて読めます）`] : [];
  return total > 0 ? ["## 改正の内容（新旧対照表から）", ...items, ...rest] : [];
}
