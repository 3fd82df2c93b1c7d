import type { Link, PageBlock } from "../../../formats/html/blocks.ts";
import type { Attachment } from "../../../model/document.ts";
import { isPdf } from "../../../support/paths.ts";

const FILE_SIZE = /[(（]?(?:PDF(?:ファイル|形式)?[\s/／:：(（]*(?:[\d,.]{1,12}\s?[KM]B)?|[\d,.]{0,12}\s?[KM]B)[)）]*/gi;
const POINTER = /^(?:詳細は|詳しくは)?(?:こちら|ここ)(?:から|をクリック)?$/;
/** Nothing but numbers or a range of pages. */
const NUMBERS = /^(?:[第Pp\d０-９一二三四五六七八九十～~\-－,、.()（）\s]|から|ページ|頁)*$/;
const LONGEST_TITLE = 200;

const FOR_DETAILS = /[。\s]*(?:[(（]?(?:なお、)?(?:詳しく|詳細)(?:について)?は、?)?$/;
const SENTENCE_END = /。(?![)）])|\n/;
const LEAD_IN = /^(?:[※・●○、\s]|を、|なお、|また、|[(（]注[\d０-９]*[)）])+/;
const UP_TO_OPEN_BRACKET = /^.*[(（](?=(?:[^()（）]|[(（][^()（）]*[)）])+$)/;
const TOPIC_MARKER = /(?:(?:について|に関して|につきまして)?は、?|[、：:「(（])$/;

/** The PDFs that blocks link to. A link that says only こちら, a size or a number is named by the words around it. */
export function attachmentsIn(blocks: PageBlock[]): Attachment[] {
  const titles = new Map<string, { title: string; isOwn: boolean }>();
  for (const [at, { links }] of blocks.entries()) {
    for (const link of links.filter(({ href }) => isPdf(href))) {
      const isOwn = saysSomething(link.title);
      const known = titles.get(link.href);
      if (known && (known.isOwn || !isOwn)) continue;
      titles.set(link.href, { title: isOwn ? link.title : titleFromContext(link, blocks[at - 1]), isOwn });
    }
  }
  return [...titles].map(([href, { title }]) => ({ title, href }));
}

function saysSomething(text: string): boolean {
  const words = withoutSize(text);
  return !POINTER.test(words) && !NUMBERS.test(words);
}

function withoutSize(text: string): string {
  return text.replace(FILE_SIZE, "").trim();
}

/** The words before the link, or else its line or row, or else the line above. The link's size or pages follow. */
function titleFromContext({ title, before = "", line = "" }: Link, above: PageBlock | undefined): string {
  const cells = withoutSize(line.slice(0, LONGEST_TITLE)).split(/\s+/);
  const row = cells.slice(0, cells.findLastIndex(saysSomething) + 1).join(" ");
  const heading = above && above.block.type !== "table" && above.links.length === 0 ? subjectOf(above.text) : "";
  const own = withoutSize(title);
  // A sentence that only says to look こちら names nothing.
  const words = [subjectOf(before), POINTER.test(own) && row.includes(own) ? "" : row, heading].find(saysSomething);
  if (!words) return title;
  const rest = (POINTER.test(own) ? title.replace(own, "") : title).trim();
  return /^[(（]|^$/.test(rest) ? words + rest : `${words} ${rest}`;
}

/** What the last sentence is about: 取得価額の確認方法 of 「…。なお、取得価額の確認方法については、」. */
function subjectOf(text: string): string {
  const sentences = text.slice(-LONGEST_TITLE).replace(FOR_DETAILS, "").split(SENTENCE_END);
  return (sentences.at(-1) ?? "").replace(LEAD_IN, "").replace(UP_TO_OPEN_BRACKET, "").replace(TOPIC_MARKER, "").trim();
}
