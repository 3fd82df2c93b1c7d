import { decodeBuffer } from "encoding-sniffer";
import { Parser } from "htmlparser2";
import {
  endsContent,
  endsWidget,
  isNavigation,
  isNotFoundTitle,
  isOutageNotice,
  isSilentTag,
  isWidget,
} from "../../sources/nta/pages/furniture.ts";
import { glyphOf, imagePlaceholder } from "../../sources/nta/pages/images.ts";
import { LIMITS } from "../../support/limits.ts";
import { ErrorPage, OutageNotice, UnreadablePage } from "../unreadable.ts";
import { BlockBuilder, LINE_BREAK, type Link, type PageBlock, type Style, tidy } from "./blocks.ts";
import { resolveLink } from "./links.ts";

export interface ParsedPage {
  path: string;
  title: string;
  /** The content area, without navigation lines. */
  blocks: PageBlock[];
  /** The same with them, for following links. */
  allBlocks: PageBlock[];
}

const BLOCK_TAGS = new Set(
  "p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 blockquote pre center section article address figure figcaption form hr table caption tr td th".split(
    " ",
  ),
);
const LONGEST_TITLE = 1000;
const DEEPEST_INDENT = 3;
const EMS_PER_INDENT = 2;
const OPENS_CLAUSE = /^\s*(?:旧?[\d０-９]|第[\d０-９]+条(?:の[\d０-９]+)?\s*$)/;
const BOLD = /bold|font-weight:\s*[6-9]00/i;
const PADDED = /\b(?:[pm]l|(?:padding|margin)Left)[1-9]|(?:padding|margin)-left/;

interface Frame extends Style {
  isBold: boolean;
  isSilent: boolean;
  isInWidget: boolean;
  isRaised: boolean;
  isBodyArea?: boolean;
  link?: Link;
}

export function parsePage(bytes: Uint8Array, path: string, siteHost?: string): ParsedPage {
  const html = decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { defaultEncoding: "utf-8" });
  const walker = new Walker((href) => resolveLink(href, path, siteHost));
  const parser = new Parser(walker);
  walker.stop = () => parser.pause();
  parser.write(html);
  const title = tidy(walker.title.slice(0, LONGEST_TITLE)).replace(/(?:\s*[｜|]\s*国税庁)+$/, "");
  const allBlocks = walker.builder.blocks;
  if (isNotFoundTitle(title) || isNotFoundTitle(allBlocks[0]?.text ?? ""))
    throw new ErrorPage("国税庁サイトのエラーページです");
  if (walker.area === "before") throw new OutageNotice("本文の領域（#bodyArea）がありません");
  if (walker.area === "inside" || (walker.area === "closed" && !/<\/(?:html|body)>/i.test(html))) {
    throw new UnreadablePage("ページが途中で切れています");
  }
  if (walker.hidesContent) throw new UnreadablePage("閉じられていないコメントが本文を隠しています");
  const blocks = allBlocks.filter((block) => !isNavigation(block));
  if (allBlocks.length === 0) throw new UnreadablePage("本文が空です");
  if (isOutageNotice(blocks)) throw new OutageNotice("メンテナンス中の案内が返されました");
  return { path, title, blocks, allBlocks };
}

/** Where the links of a page lead, navigation included. */
export function hrefsOf({ allBlocks }: ParsedPage): string[] {
  return allBlocks.flatMap((block) => block.links.map(({ href }) => href));
}

class Walker {
  readonly builder = new BlockBuilder();
  title = "";
  area: "before" | "inside" | "closed" | "ended" = "before";
  hidesContent = false;
  stop = (): void => {};
  private isInTitle = false;
  private readonly frames: Frame[] = [];
  private frame: Frame = {
    heading: 0,
    indent: 1,
    centered: false,
    isBold: false,
    isSilent: false,
    isInWidget: false,
    isRaised: false,
  };
  private elements = 0;

  constructor(private readonly resolve: (href: string) => string | undefined) {}

  onopentag(tag: string, attributes: Record<string, string>): void {
    if (this.frames.length > LIMITS.pageNesting)
      throw new UnreadablePage(`要素の入れ子が ${LIMITS.pageNesting} 段を超えています`);
    if (++this.elements > LIMITS.pageElements)
      throw new UnreadablePage(`要素の数が ${LIMITS.pageElements} を超えています`);
    const parent = this.frame;
    this.frames.push(parent);
    if (this.area === "before") {
      this.isInTitle = tag === "title" && !this.title;
      if (attributes.id !== "bodyArea") return;
      this.area = "inside";
      this.frame = { ...parent, isBodyArea: true };
    } else if (endsContent(tag, attributes)) {
      this.end();
    } else if (this.area !== "ended") {
      if (BLOCK_TAGS.has(tag)) this.beginBlock(tag, attributes);
      this.frame = frameFor(tag, attributes, parent);
      if (!isHidden(this.frame)) this.enter(tag, attributes);
    }
  }

  onclosetag(tag: string): void {
    const frame = this.frame;
    this.frame = this.frames.pop() ?? frame;
    this.isInTitle = false;
    if (this.area === "before" || this.area === "ended") return;
    if (BLOCK_TAGS.has(tag) || frame.isBodyArea) this.builder.endBlock(frame);
    if (frame.isBodyArea) this.area = "closed";
    if (tag === "body") this.end();
    if (isHidden(frame)) return;
    if (tag === "td" || tag === "th") this.builder.closeCell();
    else if (tag === "table") this.builder.closeTable();
    else if (tag === "a" && frame.link) frame.link.title = tidy(frame.link.title).replaceAll("\n", " ");
  }

  ontext(text: string): void {
    if (this.isInTitle) this.title += text;
    if (this.area === "before" || this.area === "ended" || isHidden(this.frame)) return;
    const { isBold, isRaised, link } = this.frame;
    // In a paragraph that was never closed, only a line break parts one clause from the next.
    if (isBold && !this.frame.heading && this.builder.ending === "line break" && OPENS_CLAUSE.test(text))
      this.builder.endBlock(this.frame);
    const shown = isRaised ? text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit))) : text;
    this.builder.addText(shown, isBold);
    if (link) link.title += shown;
  }

  // A comment that was never closed runs on to the end of a template comment, past the end of the content.
  oncomment(text: string): void {
    if (
      this.area === "inside" &&
      text.includes("<!--") &&
      /<\/div>\s*<\/div>.*page-top-link|<\/(?:p|div)>\s*<!--\s*(?:Instance|\/)[^<]*$/s.test(text.slice(-400))
    ) {
      this.hidesContent = true;
    }
  }

  /** Ends the block before, and with it a heading, bold type or widget that the page forgot to close. */
  private beginBlock(tag: string, attributes: Record<string, string>): void {
    const hadText = this.builder.ending !== "nothing";
    this.builder.endBlock(this.frame);
    const { heading, isBold, isInWidget } = this.frame;
    if (hadText && (heading || isBold))
      for (const frame of this.frames) Object.assign(frame, { heading: 0, isBold: false });
    if (isInWidget && endsWidget(tag, attributes)) for (const frame of this.frames) frame.isInWidget = false;
  }

  private enter(tag: string, attributes: Record<string, string>): void {
    const { builder } = this;
    if (tag === "br") builder.addText(LINE_BREAK, false);
    else if (tag === "img") this.addImage(attributes);
    else if (tag === "table") builder.openTable();
    else if (tag === "tr") builder.openRow();
    else if (tag === "td" || tag === "th") builder.openCell(spanOf(attributes.rowspan), spanOf(attributes.colspan));
    else if (tag === "span" && PADDED.test(`${attributes.class} ${attributes.style}`)) builder.addText("\u3000", false);
    else if (tag === "a" && attributes.href) {
      const href = this.resolve(attributes.href);
      if (!href) return;
      this.frame.link = { title: "", href };
      builder.addLink(this.frame.link);
    }
  }

  private addImage(attributes: Record<string, string>): void {
    const src = this.resolve(attributes.src ?? "") ?? "";
    const alt = tidy(attributes.alt ?? "");
    const glyph = glyphOf(src, alt);
    if (glyph === undefined) this.builder.addImage({ alt, src });
    this.ontext(glyph ?? imagePlaceholder(src, alt));
  }

  private end(): void {
    this.builder.finish(this.frame);
    this.area = "ended";
    this.stop();
  }
}

function isHidden({ isSilent, isInWidget }: Frame): boolean {
  return isSilent || isInWidget;
}

function frameFor(tag: string, attributes: Record<string, string>, parent: Frame): Frame {
  const look = `${attributes.class ?? ""} ${attributes.style ?? ""}`;
  const isBlock = BLOCK_TAGS.has(tag);
  return {
    heading: /^h[1-6]$/.test(tag) ? Number(tag.charAt(1)) : parent.heading,
    indent: isBlock ? indentOf(tag, look, parent.indent) : parent.indent,
    centered: isBlock ? tag === "center" || attributes.align === "center" || look.includes("center") : parent.centered,
    isBold: parent.isBold || tag === "strong" || tag === "b" || tag === "em" || BOLD.test(look),
    isSilent: parent.isSilent || isSilentTag(tag),
    isInWidget: parent.isInWidget || isWidget(attributes),
    isRaised: tag === "sup" || (parent.isRaised && !isBlock),
    link: parent.link,
  };
}

function indentOf(tag: string, look: string, inherited: number): number {
  const named = /\bindent(\d)/.exec(look)?.[1];
  const margin = /margin-left:\s*([\d.]+)em/.exec(look)?.[1];
  const own = named ? Number(named) : 1 + Math.ceil(Number(margin ?? 0) / EMS_PER_INDENT);
  return Math.min(DEEPEST_INDENT, Math.max(own, tag === "li" || tag === "dd" ? inherited + 1 : inherited) || 1);
}

function spanOf(value: string | undefined): number {
  return Math.max(1, Number.parseInt(value ?? "", 10) || 1);
}
