import { decodeBuffer } from "encoding-sniffer";
import { Parser } from "htmlparser2";
import type { Glance } from "../../model/site.ts";
import { ErrorPage, OutageNotice, UnreadablePage } from "../unreadable.ts";
import { linksOf, type PageBlock } from "./blocks.ts";
import type { HtmlLayout } from "./layout.ts";
import { tidy } from "./tidy.ts";
import { Walker } from "./walker.ts";

export interface ParsedPage {
  path: string;
  title: string;
  /** The content area, without navigation lines. */
  blocks: PageBlock[];
  /** The same with them, for following links. */
  allBlocks: PageBlock[];
}

const LONGEST_TITLE = 1000;

/** The blocks of a page's content area. Throws UnreadablePage for a page that is not whole, or not the one asked for. */
export function parsePage(
  { body, path, contentType }: { body: Uint8Array; path: string; contentType?: string | null },
  layout: HtmlLayout,
  resolveLink: (href: string, base: string) => string | undefined,
): ParsedPage {
  const html = decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.length), {
    transportLayerEncodingLabel: /;\s*charset\s*=\s*["']?([^\s;"']+)/i.exec(contentType ?? "")?.[1],
    defaultEncoding: "utf-8",
  });
  const walker = new Walker(layout, (href) => resolveLink(href, path));
  const parser = new Parser(walker);
  walker.stop = () => parser.pause();
  parser.write(html);

  const title = tidy(walker.title.slice(0, LONGEST_TITLE)).replace(layout.titleSuffix ?? "", "");
  const allBlocks = walker.builder.blocks;
  if (layout.isErrorTitle?.(title) || layout.isErrorTitle?.(allBlocks[0]?.text ?? ""))
    throw new ErrorPage("サイトのエラーページです");
  if (walker.area === "before") throw new OutageNotice(`本文の領域（${layout.contentArea}）がありません`);
  if (walker.area === "inside" || (walker.area === "closed" && !/<\/(?:html|body)>/i.test(html)))
    throw new UnreadablePage("ページが途中で切れています");
  if (walker.hasRunawayComment) throw new UnreadablePage("閉じられていないコメントが本文を隠しています");
  if (allBlocks.length === 0) throw new UnreadablePage("本文が空です");
  const blocks = allBlocks.filter((block) => !layout.isNavigation?.(block));
  if (layout.isOutageNotice?.(blocks)) throw new OutageNotice("メンテナンス中の案内が返されました");
  return { path, title, blocks, allBlocks };
}

/** Where the links of a page lead, navigation included. */
export function hrefsOf({ allBlocks }: ParsedPage): string[] {
  return linksOf(allBlocks);
}

export function glanceOf({ title, blocks }: ParsedPage): Glance {
  return { title, text: blocks.map(({ text }) => text).join("") };
}
