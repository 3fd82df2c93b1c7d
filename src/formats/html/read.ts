import { resolveLink } from "../../model/links.ts";
import type { SiteFile } from "../../model/site.ts";
import type { HtmlLayout } from "./layout.ts";
import { type ParsedPage, parsePage } from "./parse.ts";

const parsed = new WeakMap<SiteFile, ParsedPage>();

/** A site's file as a page. A file that is looked at when it arrives and read later is parsed once. */
export function readHtml(file: SiteFile, layout: HtmlLayout): ParsedPage {
  const page = parsed.get(file) ?? parsePage(file, layout, (href) => resolveLink(href, file));
  parsed.set(file, page);
  return page;
}
