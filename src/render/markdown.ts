import { whenInForce } from "../library/describe/editions.ts";
import { legalStatusOf } from "../library/describe/summary.ts";
import type { OpenedDocument } from "../library/opened.ts";
import type { Block } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { provenanceOf } from "./provenance.ts";
import { withUnderlines } from "./underlines.ts";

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

type Paragraphs = (string | false | null | undefined)[];

/** What a tool puts around a document's text. */
interface Frame {
  /** The title, and the facts under it. */
  head: Paragraphs;
  /** Starts the line that says that the document is no longer in force. */
  markPrefix?: string;
  opening?: Paragraphs;
  /** The level of the text's outermost headings. */
  topLevel?: number;
  /** Shows a paragraph's depth as levels of quotation. */
  indents?: boolean;
  closing?: Paragraphs;
  footer?: Paragraphs;
}

/** A document in Markdown. `blocks` are those of the page that was asked for. */
export function inMarkdown(opened: OpenedDocument, blocks: Block[], frame: Frame): string {
  const {
    head,
    markPrefix = "",
    opening = [],
    topLevel = 2,
    indents,
    closing = [],
    footer = sourceLines(opened),
  } = frame;
  const { standing, index_status, notice, outdated, content_notes = [] } = provenanceOf(opened);
  const { edition } = opened.content;
  const text = blocks.map((block) => {
    if (block.type === "table") return tableOf(block.rows);
    if (block.type === "paragraph") return quoted(withUnderlines(block, escaped), indents ? block.indent - 1 : 0);
    return `${"#".repeat(Math.min(6, Math.max(topLevel, block.level)))} ${escaped(block.text)}`;
  });
  const paragraphs = [
    ...head,
    edition && `${markPrefix}**版**: ${escaped(whenInForce(edition))}`,
    outdated && quoted(`**注意**: ${outdated}`),
    standing === "deleted" && `${markPrefix}**状態**: 削除または廃止されています`,
    standing === "superseded" && `${markPrefix}**状態**: 旧版です`,
    notice && `${markPrefix}**索引の状態**: ${index_status}（${opened.withdrawnAt} に確認）\n\n${quoted(notice)}`,
    ...opening,
    ...text,
    ...closing,
    ...content_notes.map((note) => quoted(`注意: ${escaped(note)}`)),
    ...footer,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

export function sourceName({ source, kind }: OpenedDocument): string {
  return source === "db" ? "ローカル DB" : `${kindNamed(kind).site.label}サイト`;
}

export function sourceLines(opened: OpenedDocument, ...more: string[]): string[] {
  const lines = [`出典: ${opened.url}`, `取得: ${opened.fetchedAt}`, `取得元: ${sourceName(opened)}`, ...more];
  return ["---", lines.join("\n"), quoted(legalStatusOf(opened).note)];
}
