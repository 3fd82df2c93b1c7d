import { imageLabel } from "../../model/wording.ts";
import { LIMITS } from "../../support/limits.ts";
import { UnreadablePage } from "../unreadable.ts";
import { BlockBuilder } from "./builder.ts";
import { BLOCK_TAGS, type Frame, frameFor, isHidden, outermostFrame, type Style } from "./frame.ts";
import { type Element, type HtmlLayout, matches } from "./layout.ts";
import { type CellLook, spansOf } from "./table.ts";
import { LINE_BREAK, tidy } from "./tidy.ts";

const PADDED = /(?:padding|margin)-left/;

/** Turns the parser's events into blocks. It keeps a frame of inherited style for each open element. */
export class Walker {
  readonly builder = new BlockBuilder();
  title = "";
  /** Where the parser stands. After the content area is "closed", reading goes on until the layout says it has "ended". */
  area: "before" | "inside" | "closed" | "ended" = "before";
  hasRunawayComment = false;
  stop = (): void => {};
  private isInTitle = false;
  private readonly frames: Frame[] = [];
  private frame = outermostFrame();
  private elements = 0;
  private blockHasStruckText = false;

  constructor(
    private readonly layout: HtmlLayout,
    private readonly resolve: (href: string) => string | undefined,
  ) {}

  onopentag(tag: string, attributes: Record<string, string>): void {
    if (this.frames.length > LIMITS.pageNesting)
      throw new UnreadablePage(`要素の入れ子が ${LIMITS.pageNesting} 段を超えています`);
    if (++this.elements > LIMITS.pageElements)
      throw new UnreadablePage(`要素の数が ${LIMITS.pageElements} を超えています`);
    const element = { tag, attributes };
    const parent = this.frame;
    this.frames.push(parent);
    if (this.area === "before") {
      this.isInTitle = tag === "title" && !this.title;
      if (!matches(element, this.layout.contentArea)) return;
      this.area = "inside";
      this.frame = { ...parent, isContentArea: true };
    } else if (this.layout.followsContent?.(element)) {
      this.end();
    } else if (this.area !== "ended") {
      if (BLOCK_TAGS.has(tag)) this.beginBlock(element);
      this.frame = frameFor(element, parent, this.layout);
      if (!isHidden(this.frame)) this.enter(element);
    }
  }

  onclosetag(tag: string): void {
    const frame = this.frame;
    this.frame = this.frames.pop() ?? frame;
    this.isInTitle = false;
    if (this.area === "before" || this.area === "ended") return;
    if (BLOCK_TAGS.has(tag) || frame.isContentArea) this.endBlock(frame);
    if (frame.isContentArea) this.area = "closed";
    if (tag === "body" || (frame.isContentArea && !this.layout.followsContent)) this.end();
    if (isHidden(frame)) return;
    if (tag === "td" || tag === "th") this.builder.closeCell();
    else if (tag === "table") this.builder.closeTable();
    else if (tag === "a" && frame.link) frame.link.title = tidy(frame.link.title).replaceAll("\n", " ");
  }

  ontext(text: string): void {
    if (this.isInTitle) this.title += text;
    if (this.area === "before" || this.area === "ended" || isHidden(this.frame)) return;
    const { isBold, isRaised, isStruck, link } = this.frame;
    if (isStruck) {
      this.blockHasStruckText ||= text.trim() !== "";
      return;
    }
    if (isBold && !this.frame.heading && this.builder.ending === "line break" && this.layout.boldOpening?.test(text))
      this.builder.endBlock(this.frame);
    const shown = isRaised ? text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit))) : text;
    this.builder.addText(shown, isBold, link);
  }

  oncomment(text: string): void {
    if (this.area === "inside" && this.layout.isRunawayComment?.(text)) this.hasRunawayComment = true;
  }

  /** Ends the block before, and with it a heading, bold type, strike-out or widget that the page forgot to close. */
  private beginBlock(element: Element): void {
    const hadText = this.builder.ending !== "nothing";
    if (this.blockHasStruckText && this.frame.isStruck)
      for (const frame of [...this.frames, this.frame]) frame.isStruck = false;
    this.endBlock(this.frame);
    const { heading, isBold, isInWidget } = this.frame;
    if (hadText && (heading || isBold))
      for (const frame of this.frames) Object.assign(frame, { heading: 0, isBold: false });
    if (isInWidget && this.layout.endsWidget?.(element)) for (const frame of this.frames) frame.isInWidget = false;
  }

  private endBlock(style: Style): void {
    this.builder.endBlock(style);
    this.blockHasStruckText = false;
  }

  private enter(element: Element): void {
    const { tag, attributes } = element;
    const { builder } = this;
    if (tag === "br") builder.addText(LINE_BREAK, false);
    else if (tag === "hr") builder.addRule();
    else if (tag === "img" && !this.frame.isStruck) this.addImage(attributes);
    else if (tag === "table") builder.openTable();
    else if (tag === "tr") builder.openRow();
    else if (tag === "td" || tag === "th") builder.openCell(cellLookOf(attributes));
    else if (tag === "span" && (PADDED.test(attributes.style ?? "") || this.layout.isPadded?.(element)))
      builder.addText("\u3000", false);
    else if (tag === "a" && attributes.href && !this.frame.isStruck) {
      const href = this.resolve(attributes.href);
      if (!href) return;
      this.frame.link = { title: "", href };
      builder.addLink(this.frame.link);
    }
  }

  private addImage(attributes: Record<string, string>): void {
    const src = this.resolve(attributes.src ?? "") ?? "";
    // Some editors write "undefined" where no alt text was given.
    const alt = tidy(attributes.alt ?? "").replace(/^(?:undefined|null)$/, "");
    const characters = this.layout.charactersOf?.(src, alt);
    if (characters === undefined) this.builder.addImage({ alt, src });
    this.ontext(characters ?? imageLabel({ alt, src }));
  }

  private end(): void {
    this.builder.finish(this.frame);
    this.area = "ended";
    this.stop();
  }
}

function cellLookOf(attributes: Record<string, string>): CellLook {
  const { style = "" } = attributes;
  const hasRule = (side: string): boolean => new RegExp(`border-${side}:[^;]*solid`, "i").test(style);
  const [above, below] = style ? [hasRule("top"), hasRule("bottom")] : [];
  return { ...spansOf(attributes), hasRuleAbove: above && !below, hasRuleBelow: below && !above };
}
