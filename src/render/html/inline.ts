import type { TextLink } from "../../library/describe/text-links.ts";
import type { Block, Image } from "../../model/document.ts";
import type { Kind } from "../../model/kind.ts";
import { fullAddress } from "../../model/links.ts";
import { stretchesOf, voiceOf } from "../../model/sections.ts";
import { element, type Mark, marked } from "./marks.ts";
import { type Html, html, outsideLink } from "./markup.ts";

/** What differs between the reader and a file: where citations lead, and where images come from. */
export interface Setting {
  /** Starts each id, so that several documents can share a page. */
  idPrefix: string;
  hrefOf(link: TextLink): string | undefined;
  /** Undefined for an image that cannot be shown. */
  sourceOfImage(url: string): string | undefined;
}

export interface TextContext extends Setting {
  kind: Kind;
  origin: string;
  /** With offsets from the start of the block. */
  linksOf(block: Block): TextLink[];
}

/** （１） and （イ） are labels. */
const LABEL_IN_BRACKETS = /^（[０-９ａ-ｚァ-ン]{1,3}）$/;

/** Marks up the words of one block. A table's cells come one at a time, and in order. */
export class BlockText {
  private readonly links: TextLink[];
  private readonly unshown: Set<Image>;

  constructor(
    private readonly block: Block,
    private readonly context: TextContext,
  ) {
    this.links = context.linksOf(block);
    this.unshown = new Set(block.images);
  }

  /** `offset` is where the text begins in the block. */
  of(text: string, offset = 0, more: Mark[] = []): Html {
    const { block, context } = this;
    const images = this.imageMarks(text);
    const underlined = block.type === "paragraph" ? (block.underlined ?? []) : [];
    const inText = [
      ...this.recitalMarks(),
      ...this.linkMarks(offset, offset + text.length),
      ...more,
      ...(context.kind.hasEditions && block.type === "paragraph" ? asideMarks(text) : []),
      ...underlined.map(([start, end]) => element("u", start, end)),
    ];
    // An image stands whole, and outside any link.
    return marked(text, [...inText.flatMap((mark) => around(mark, images)), ...images]);
  }

  /** The images whose place in the text is not known. */
  rest(): Html[] {
    return [...this.unshown].map((image) => this.imageHtml(image));
  }

  private linkMarks(from: number, to: number): Mark[] {
    let floor = from;
    return this.links.flatMap((link) => {
      const [start, end] = [Math.max(link.start, floor), Math.min(link.end, to)];
      const href = start < end && this.context.hrefOf(link);
      if (!href) return [];
      floor = end;
      const title = [link.citation, link.address, link.title, link.isUnheld && "（手元の文書には見当たりません）"]
        .filter(Boolean)
        .join(" ");
      return {
        start: start - from,
        end: end - from,
        open: html`<a href="${href}" title="${title}"${link.isUnheld && html` class="unheld"`}>`,
        close: "</a>",
      };
    });
  }

  /** Where a finding repeats a party's claim before it answers it. */
  private recitalMarks(): Mark[] {
    const { kind } = this.context;
    if (this.block.type !== "paragraph" || voiceOf(kind, this.block.section) !== "finding") return [];
    let end = 0;
    return stretchesOf(kind, this.block).flatMap(({ text, section }) => {
      end += text.length;
      const open = html`<span class="recital" title="${section}">`;
      return voiceOf(kind, section) === "claim" ? { start: end - text.length, end, open, close: "</span>" } : [];
    });
  }

  /** The text has `[画像: …]` where the page had an image. Several can have one label, and then come in order. */
  private imageMarks(text: string): Mark[] {
    const marks: Mark[] = [];
    for (let start = text.indexOf("[画像: "); start >= 0; start = text.indexOf("[画像: ", start + 1)) {
      const fitting = (this.block.images ?? []).filter((image) => text.startsWith(labelOf(image), start));
      const image = fitting.find((each) => this.unshown.has(each)) ?? fitting.at(-1);
      if (!image || start < (marks.at(-1)?.end ?? 0)) continue;
      this.unshown.delete(image);
      marks.push({
        start,
        end: start + labelOf(image).length,
        open: this.imageHtml(image),
        close: "",
        hidesText: true,
      });
    }
    return marks;
  }

  private imageHtml(image: Image): Html {
    const url = fullAddress(image.src, this.context.origin);
    const source = this.context.sourceOfImage(url);
    if (source) return html`<img src="${source}" alt="${labelOf(image)}">`;
    return html`<span class="no-image">${labelOf(image)}${outsideLink(url, "（出典で見る）")}</span>`;
  }
}

function labelOf({ alt, src }: Image): string {
  return `[画像: ${alt || src.slice(src.lastIndexOf("/") + 1)}]`;
}

/** The pieces of a mark that lie outside some holes, which are in order. */
function around(mark: Mark, holes: Mark[]): Mark[] {
  if (holes.length === 0) return [mark];
  return [0, ...holes.map(({ end }) => end)].map((from, index) => ({
    ...mark,
    start: Math.max(mark.start, from),
    end: Math.min(mark.end, holes[index]?.start ?? mark.end),
  }));
}

/** A statute's sentence can be half brackets. With those paler, the main sentence reads through. */
function asideMarks(text: string): Mark[] {
  const marks: Mark[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: bracket, index } of text.matchAll(/[（）]/g)) {
    if (bracket === "（" && depth++ === 0) start = index;
    if (bracket === "）" && depth > 0 && --depth === 0 && !LABEL_IN_BRACKETS.test(text.slice(start, index + 1)))
      marks.push({ start, end: index + 1, open: html`<span class="aside">`, close: "</span>" });
  }
  return marks;
}
