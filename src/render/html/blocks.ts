import { type Part, partsOf } from "../../model/addresses.ts";
import type { Block } from "../../model/document.ts";
import { voiceOf } from "../../model/sections.ts";
import { BlockText, type TextContext } from "./inline.ts";
import { element } from "./marks.ts";
import { type Fill, Html, html } from "./markup.ts";
import { comparisonHtml, tableHtml } from "./tables.ts";

/** A line of a document's table of contents. */
export interface Landmark {
  id: string;
  text: string;
  depth: number;
}

const DEEPEST_INDENT = 6;
const LABEL = /^(?:\S{1,9}(?=[　 ])|[(（][^()（）]{1,3}[)）])/;
/** In columns, of which a kanji takes two. */
const LONGEST_LANDMARK = 48;
const CLOSING = new Html("</div>");

/** The id of the part at an address. 第1項 第2号 is 第1項第2号, and 別紙 3 stays apart from 別紙3. */
export function anchorOf(address: string): string {
  return address
    .replace(/(?<=[項号]) /g, "")
    .replaceAll(" ", "_")
    .replace("#", "--");
}

/** A text of any kind. Each part that has an address is an element with an id. */
export function blocksHtml(blocks: Block[], context: TextContext): { text: Html; landmarks: Landmark[] } {
  const parts = partsOf(blocks);
  const idOf = ({ name }: Part): string => context.idPrefix + anchorOf(name);
  const [opening, closing] = [Map.groupBy(parts, ({ start }) => start), Map.groupBy(parts, ({ end }) => end)];
  const levels = [...new Set(blocks.flatMap((block) => (block.type === "heading" ? block.level : [])))].sort();
  const headings: Landmark[] = [];
  const pieces: Fill[] = [];
  let sides = { before: [] as Html[], after: [] as Html[] };
  for (const [index, block] of blocks.entries()) {
    const begun = opening.get(index) ?? [];
    const next = blocks[index + 1];
    const side = sideOf(block);
    pieces.push(begun.map((part) => html`<div class="part" id="${idOf(part)}">`));
    if (side) {
      sides[side].push(blockHtml(block, context, false));
    } else if (block.type !== "heading") {
      pieces.push(speakerLine(context, block, blocks[index - 1]), blockHtml(block, context, begun.length > 0));
    } else if (!namesSide(block, next)) {
      const depth = levels.indexOf(block.level);
      const id = `${context.idPrefix}h${headings.length + 1}`;
      const words = new BlockText(block, context);
      const tag = `h${Math.min(6, depth + 2)}`;
      headings.push({ id, text: block.text, depth });
      pieces.push(html`<${tag} id="${id}">${words.of(block.text)}${words.rest()}</${tag}>`);
    }
    const ended = closing.get(index + 1) ?? [];
    const goesOn = next && (sideOf(next) || namesSide(next, blocks[index + 2])) && ended.length === 0;
    if (side && !goesOn) {
      pieces.push(comparisonHtml([sides]));
      sides = { before: [], after: [] };
    }
    pieces.push(
      ended.map(() => CLOSING),
      "\n",
    );
  }
  const landmarks =
    headings.length > 1
      ? headings.filter(({ depth }) => depth < 2)
      : parts
          .filter(({ address }) => address.length === 1 || (address.length === 2 && context.kind.hasEditions))
          .map((part) => ({ id: idOf(part), text: openingOf(part, blocks), depth: part.address.length - 1 }));
  return { text: html`${pieces}`, landmarks };
}

function sideOf(block: Block | undefined): "before" | "after" | undefined {
  return block?.type === "paragraph" ? block.side : undefined;
}

/** The columns of a 新旧対照表 have their own headings. */
function namesSide(block: Block, next: Block | undefined): boolean {
  return block.type === "heading" && /^改正[前後]$/.test(block.text) && sideOf(next) !== undefined;
}

function blockHtml(block: Block, context: TextContext, opensPart: boolean): Html {
  const words = new BlockText(block, context);
  const claim = voiceOf(context.kind, block.section) === "claim" ? " claim" : "";
  if (block.type === "table") {
    const table = [tableHtml(block, (text, offset) => words.of(text, offset)), words.rest()];
    return claim ? html`<div class="claim">${table}</div>` : html`${table}`;
  }
  const label = opensPart ? LABEL.exec(block.text)?.[0] : undefined;
  const text = words.of(block.text, 0, label ? [element("b", 0, label.length)] : []);
  const indent = Math.min(DEEPEST_INDENT, block.type === "paragraph" ? block.indent : 1);
  return html`<p class="in${indent}${label && " item"}${claim}">${text}${words.rest()}</p>`;
}

/** Says whose claim begins, since a reader could take it for what the tribunal holds. */
function speakerLine({ kind }: TextContext, { section }: Block, before: Block | undefined): Fill {
  const isTurn = section !== before?.section || before?.type === "heading";
  return isTurn && voiceOf(kind, section) === "claim" && html`<p class="speaker">${section}</p>`;
}

function openingOf({ address, start }: Part, blocks: Block[]): string {
  const block = blocks[start];
  if (block?.type === "heading") return block.text;
  const words = block?.type === "table" ? "" : (block?.text ?? "").replace(LABEL, "").trim();
  // A definition opens with its term.
  const [term = ""] = words.split(/[　\n]/, 1);
  return `${address.at(-1)} ${Bun.sliceAnsi(term, 0, LONGEST_LANDMARK, "…")}`;
}
