import type { PageBlock } from "./blocks.ts";

export interface Element {
  tag: string;
  attributes: Record<string, string>;
}

/** What a site says of its HTML pages. A plain site needs only `{ contentArea: "#main" }`. */
export interface HtmlLayout {
  /** The element that holds a page's own text: "#id", ".class" or a tag name. */
  contentArea: string;
  /** The first element after the content. With it, reading goes on when a stray tag closes the area early. */
  followsContent?(element: Element): boolean;
  /** Whether a comment in the content area was never closed, and so swallowed text. */
  isRunawayComment?(comment: string): boolean;

  /** An element inside the content area that belongs to the site, such as a breadcrumb. It is not read. */
  isWidget?(element: Element): boolean;
  /** An element that no widget holds, so that a widget which was never closed ends there. */
  endsWidget?(element: Element): boolean;
  /** A block that only leads elsewhere. Its links are followed, but its text is no part of a document. */
  isNavigation?(block: PageBlock): boolean;
  /** What the site adds to every `<title>`. */
  titleSuffix?: RegExp;

  /** Whether a title or first line is that of the site's "page not found", sent with status 200. */
  isErrorTitle?(title: string): boolean;
  isOutageNotice?(blocks: PageBlock[]): boolean;

  /** The characters that an image stands for, "" for decoration, or undefined for a figure. */
  charactersOf?(src: string, alt: string): string | undefined;
  /** The indent that an element's class gives it, from 1. */
  indentOf?(element: Element): number | undefined;
  /** Whether an inline element's class sets it apart from the text before. */
  isPadded?(element: Element): boolean;
  /** Bold text that starts a new block when it follows a line break. */
  boldOpening?: RegExp;
}

export function matches({ tag, attributes }: Element, selector: string): boolean {
  if (selector.startsWith("#")) return attributes.id === selector.slice(1);
  if (selector.startsWith(".")) return attributes.class?.split(/\s+/).includes(selector.slice(1)) ?? false;
  return tag === selector;
}
