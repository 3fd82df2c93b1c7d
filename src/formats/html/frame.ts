import type { Link } from "./blocks.ts";
import type { Element, HtmlLayout } from "./layout.ts";

export const BLOCK_TAGS = new Set(
  "p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 blockquote pre center section article address figure figcaption form hr table caption tr td th".split(
    " ",
  ),
);
const SILENT_TAGS = new Set("script style noscript select button iframe svg template rt rp".split(" "));
const STRUCK_TAGS = new Set(["del", "s", "strike"]);
const DEEPEST_INDENT = 3;
const EMS_PER_INDENT = 2;
const BOLD = /bold|font-weight:\s*[6-9]00/i;

export interface Style {
  /** From 1 to 6, or 0 outside headings. */
  heading: number;
  indent: number;
  centered: boolean;
}

/** How the text inside an open element is read. An element inherits it from its parent. */
export interface Frame extends Style {
  isBold: boolean;
  /** In an element whose text a browser does not show, such as a script. */
  isSilent: boolean;
  isInWidget: boolean;
  /** In a superscript. */
  isRaised: boolean;
  /** Struck-out text no longer holds, and would run into the text that replaces it. */
  isStruck: boolean;
  isContentArea?: boolean;
  link?: Link;
}

export function outermostFrame(): Frame {
  return {
    heading: 0,
    indent: 1,
    centered: false,
    isBold: false,
    isSilent: false,
    isInWidget: false,
    isRaised: false,
    isStruck: false,
  };
}

export function isHidden({ isSilent, isInWidget }: Frame): boolean {
  return isSilent || isInWidget;
}

export function frameFor(element: Element, parent: Frame, layout: HtmlLayout): Frame {
  const { tag, attributes } = element;
  const look = `${attributes.class ?? ""} ${attributes.style ?? ""}`;
  const isBlock = BLOCK_TAGS.has(tag);
  return {
    heading: /^h[1-6]$/.test(tag) ? Number(tag.charAt(1)) : parent.heading,
    indent: isBlock ? indentOf(element, parent.indent, layout) : parent.indent,
    centered: isBlock ? tag === "center" || attributes.align === "center" || look.includes("center") : parent.centered,
    isBold: parent.isBold || tag === "strong" || tag === "b" || tag === "em" || BOLD.test(look),
    isSilent: parent.isSilent || SILENT_TAGS.has(tag),
    isInWidget: parent.isInWidget || (layout.isWidget?.(element) ?? false),
    isRaised: tag === "sup" || (parent.isRaised && !isBlock),
    isStruck: parent.isStruck || STRUCK_TAGS.has(tag) || look.includes("line-through"),
    link: parent.link,
  };
}

function indentOf(element: Element, inherited: number, layout: HtmlLayout): number {
  const { tag, attributes } = element;
  const margin = /margin-left:\s*([\d.]+)em/.exec(attributes.style ?? "")?.[1];
  const own = layout.indentOf?.(element) ?? 1 + Math.ceil(Number(margin ?? 0) / EMS_PER_INDENT);
  return Math.min(DEEPEST_INDENT, Math.max(own, tag === "li" || tag === "dd" ? inherited + 1 : inherited) || 1);
}
