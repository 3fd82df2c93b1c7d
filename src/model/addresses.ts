import { foldWidth } from "../japanese/fold.ts";
import { numeralValue, sortable } from "../japanese/numerals.ts";
import { sliceAround } from "../support/arrays.ts";
import type { Block } from "./document.ts";

/** The blocks under one address, from `start` up to `end`. */
export interface Part {
  address: string[];
  /** The address as we print it. Where a document uses one address twice, `#1` and `#2` tell them apart. */
  name: string;
  start: number;
  end: number;
}

const WORD =
  /第?\d+(?:-\d+)*(?:[編章節款目条項号]|ページ|頁)?|\((?:\d+|[ァ-ンa-zA-Z]+)\)|注|問|別[紙添表冊記]|[ァ-ンa-zA-Z](?![ァ-ンーa-zA-Z])|[①-⑳㉑-㉟Ⅰ-Ⅻ]/g;
const DIVISION = /^[第別]/;
const NUMBERED_NOTE = /^注\d/;

/** Text with its labels in the canonical spelling: plain digits and brackets, and 注 and 別紙 without brackets. */
export function foldLabels(text: string): string {
  return foldWidth(text)
    .replace(/[⑴-⒇ｦ-ﾝ]/g, (char) => char.normalize("NFKC"))
    .replace(/[([〔【] ?(注|別[紙添表冊記]) ?([\d-]*) ?[)\]〕】]/g, "$1$2 ");
}

/** An address as the words that are compared, so that 第1の2, 第1 2 and 第一の二 are equal. */
function wordsOf(address: string): string[] {
  return spelled(address).match(WORD) ?? [];
}

function spelled(address: string): string {
  return foldLabels(address)
    .replace(/[一二三四五六七八九十百]+/g, (numeral) => String(numeralValue(numeral)))
    .replace(/(?<=\d)[ーｰ](?=\d)/g, "-")
    .replace(/(?<![第\d])\d+[編章節款目条項号]/g, "第$&")
    .replace(/注意?書き?/g, "注");
}

/** Whether a text is nothing but labels. */
export function isAddress(text: string): boolean {
  return wordsOf(text).length > 0 && /^[\sの、.・>]*$/.test(spelled(text).replace(/#\d+$/, "").replace(WORD, ""));
}

/** Every part of a text, in the order in which they begin. */
export function partsOf(blocks: Block[]): Part[] {
  const parts: Part[] = [];
  let open = new Map<string, Part>();
  for (const [index, { address = [] }] of blocks.entries()) {
    const previous = open;
    open = new Map();
    for (const each of addressesAbove(address)) {
      const key = each.join(" ");
      const part = previous.get(key) ?? { address: each, name: nameOf(each), start: index, end: index };
      if (part.end === part.start) parts.push(part);
      part.end = index + 1;
      open.set(key, part);
    }
  }
  for (const namesakes of Map.groupBy(parts, ({ name }) => name).values())
    if (namesakes.length > 1) for (const [index, part] of namesakes.entries()) part.name += `#${index + 1}`;
  return parts;
}

/** An address and those that it lies under. 注1 and 注2 together are the 注. */
function addressesAbove(address: string[]): string[][] {
  return address.flatMap((label, depth) => {
    const outer = address.slice(0, depth);
    return NUMBERED_NOTE.test(label) ? [outer.concat("注"), outer.concat(label)] : [outer.concat(label)];
  });
}

/** A number such as 3-8 already says which chapter it is in. */
function nameOf(address: string[]): string {
  const first = address.findIndex((label) => /^\d+-/.test(label));
  return address
    .slice(Math.max(0, first))
    .join(" ")
    .replace(/ (?=\()|(?<=\)) /g, "");
}

/** The parts that a typed address may name. People leave out outer labels, so one that is given in full wins. */
export function partsNamed(parts: Part[], typed: string): Part[] {
  const printed = parts.filter(({ name }) => name === typed);
  if (printed.length > 0) return printed;
  const [, labels = "", ordinal] = /^(.*?)(#\d+)?$/s.exec(foldWidth(typed).trim()) ?? [];
  const wanted = keyOf(labels);
  const pool = ordinal ? parts.filter(({ name }) => name.endsWith(ordinal)) : parts;
  const exact = pool.filter(({ name, address }) =>
    [name.replace(/#.*/, ""), address.join(" ")].map(keyOf).includes(wanted),
  );
  if (exact.length > 0) return exact;
  // 第1-2 is one more way to write 第1の2.
  const loose = keyOf(labels.replace(/(?<=^第\d+)-/, " "));
  return pool.filter(({ address }) => isShortFor(address, loose));
}

function keyOf(address: string): string {
  return `${wordsOf(address).join(" ")} `;
}

/** Whether `key` is the address's last label after some of the labels above it. */
function isShortFor(address: string[], key: string): boolean {
  let rest = ` ${key}`;
  for (const [depth, label] of address.toReversed().entries()) {
    const own = keyOf(label);
    const isAboveNote = depth === 1 && address.at(-1)?.startsWith("注");
    if (rest.endsWith(` ${own}`)) rest = rest.slice(0, -own.length);
    // Between two labels that are given, only a chapter or a section can be left out, or the item that a 注 follows.
    else if (depth === 0 || (rest !== " " && !DIVISION.test(label) && !isAboveNote)) return false;
  }
  return rest === " ";
}

/** The parts that stand nearest to where an absent address would be. */
export function partsNear(parts: Part[], typed: string, count: number): Part[] {
  const sortKey = (address: string): string => sortable(keyOf(address));
  const shape = (address: string): string =>
    keyOf(address)
      .replace(/\d+/g, "0")
      .replace(/[ァ-ン]/g, "イ");
  const alike = parts.filter(({ name }) => ` ${shape(name.replace(/#.*/, ""))}`.endsWith(` ${shape(typed)}`));
  if (alike.length === 0) return parts.slice(0, count);
  const wanted = sortKey(typed);
  return sliceAround(alike, alike.findLastIndex(({ name }) => sortKey(name) < wanted) + 1, count);
}

/** What a part cannot be read without: the headings above it, and the sentences that introduce its list. */
export function leadInOf(blocks: Block[], { address, start }: Part): Block[] {
  const above = partsOf(blocks).filter(
    (part) => part.address.length < address.length && part.start < start && start < part.end,
  );
  const leads = above.flatMap((part) => {
    const own = blocks.slice(part.start, start).filter((block) => block.address?.join() === part.address.join());
    return DIVISION.test(part.address.at(-1) ?? "")
      ? own.filter((block, index) => index === 0 || (block === own.at(-1) && isSentence(block)))
      : own;
  });
  const isListItem = !/^[第別問]|^\d/.test(address[0] ?? "");
  const opening = isListItem && blocks.slice(0, start).findLast((block) => !block.address && isSentence(block));
  return opening ? [opening, ...leads] : leads;
}

function isSentence(block: Block): boolean {
  return block.type === "paragraph" && block.text.includes("。");
}

/** What opens a part: the document's citation, and after it the address if there is one. */
export function withAddress(citation: string, address: string | undefined): string {
  return [citation, address].join(" ").trim();
}
