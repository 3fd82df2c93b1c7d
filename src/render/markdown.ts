import { indexMarkWithNotice } from "../library/coverage.ts";
import type { OpenedDocument } from "../library/opened.ts";
import type { Block } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { contentNotes } from "./provenance.ts";

// Each match ends with the character to escape. Marks that cannot open anything are left, so that URLs stay whole.
const INLINE_MARK = /[\\*`~]|(?<![a-zA-Z\d])_|_(?![a-zA-Z\d])|<(?=[!-~])|&(?=#?\w+;)|(?<=\])[(:]/g;
const LINE_MARK = /^[ \t]*(?:[#>=]|[-+](?=[ \t]|$)|[-|:](?=[-|: \t]*$)|\d+[.)](?=[ \t]|$))/gm;

function backslashed(mark: string): string {
  return `${mark.slice(0, -1)}\\${mark.slice(-1)}`;
}

/** Keeps a page's text from being read as Markdown or HTML. */
export function escaped(text: string): string {
  return text.replace(INLINE_MARK, backslashed).replace(LINE_MARK, backslashed);
}

export function quoted(text: string, depth = 1): string {
  return text.replace(/^/gm, "> ".repeat(depth));
}

export function tableOf(rows: string[][]): string {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const cell = (text = ""): string =>
    text.replace(INLINE_MARK, backslashed).replaceAll("|", "\\|").replaceAll("\n", "<br>");
  const line = (row: string[]): string =>
    `| ${Array.from({ length: width }, (_, column) => cell(row[column])).join(" | ")} |`;
  return [line(rows[0] ?? []), `|${" --- |".repeat(width)}`, ...rows.slice(1).map(line)].join("\n");
}

/** With `indents`, a paragraph's depth shows as levels of quotation. */
export function blocksInMarkdown(blocks: Block[], topLevel: number, indents = false): string[] {
  return blocks.map((block) => {
    if (block.type === "table") return tableOf(block.rows);
    if (block.type === "heading")
      return `${"#".repeat(Math.min(6, Math.max(topLevel, block.level)))} ${escaped(block.text)}`;
    return quoted(escaped(block.text), indents ? block.indent - 1 : 0);
  });
}

export function indexMarkLines({ withdrawnAt }: OpenedDocument): string[] {
  const { index_status, notice } = indexMarkWithNotice(withdrawnAt);
  return notice ? [`**索引の状態**: ${index_status}（${withdrawnAt} に確認）`, quoted(notice)] : [];
}

export function sourceName({ source }: OpenedDocument): string {
  return source === "db" ? "ローカル DB" : "国税庁サイト";
}

export function footer(opened: OpenedDocument, ...more: string[]): string[] {
  const lines = [`出典: ${opened.url}`, `取得: ${opened.fetchedAt}`, `取得元: ${sourceName(opened)}`, ...more];
  return ["---", lines.join("\n"), quoted(kindNamed(opened.kind).legal.note)];
}

export function noteLines(opened: OpenedDocument): string[] {
  return contentNotes(opened).map((note) => quoted(`注意: ${escaped(note)}`));
}

export function joined(parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
