import { isTitle, type PageBlock, paragraphBlock } from "../../formats/html/blocks.ts";
import { UnreadablePage } from "../../formats/unreadable.ts";
import type { Attachment, Block, Content, Document } from "../../model/document.ts";
import type { EntryFiles, Listed, Reading } from "../../model/entry.ts";
import type { SiteFile } from "../../model/site.ts";
import { plainText } from "../../model/wording.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { folderOf, isPage, isPdf } from "../../support/paths.ts";
import { refuseFewer } from "./indexes.ts";
import { nameOf, type Printed, pageId, printedIn } from "./names.ts";
import { appendixLabelOf, outlined } from "./outline.ts";
import { pageOf } from "./page.ts";
import { DECISION } from "./paths.ts";
import { SECTION } from "./sections.ts";
import { isClaim, sectionOfAppendix } from "./speakers.ts";
import { type Summary, summariesOn } from "./summaries.ts";
import { taxHeaded } from "./taxes.ts";

// In characters. A dismissal for lateness has about 400, and half of all decisions have over 9,000.
const SHORTEST_DECISION = 250;

type Text = Printed & Pick<Content, "blocks" | "pdfs" | "missingParts">;

export async function read(entry: EntryFiles): Promise<Reading> {
  return { documents: DECISION.test(entry.listed.path) ? [await decisionOf(entry)] : await documentsOfTopic(entry) };
}

async function decisionOf(entry: EntryFiles): Promise<Document> {
  const { listed } = entry;
  const text = await textOf(entry, await entry.file());
  const summaries: Summary[] = [];
  for (const path of listed.parts ?? []) {
    const topic = await entry.part(path);
    if (topic) summaries.push(...summariesOn(pageOf(topic)).filter(({ decision }) => decision === listed.path));
  }
  return documentOf(entry, listed, summaries, text);
}

/** The 要旨 whose full text no volume gives us. The others are part of their decisions. */
async function documentsOfTopic(entry: EntryFiles): Promise<Document[]> {
  const { listed, listedPaths } = entry;
  const summaries = summariesOn(pageOf(await entry.file()));
  refuseFewer(summaries.length, listed.count ?? 0, "要旨");
  const documents: Document[] = [];
  for (const summary of summaries) {
    const { decision } = summary;
    const file = decision ? await entry.part(decision) : undefined;
    if (decision && file && listedPaths.has(decision)) continue;
    const text = file ? await textOf(entry, file) : { blocks: [], missingParts: decision ? [decision] : undefined };
    const own = { path: decision ?? "", label: summary.title, place: [...(listed.place ?? []), listed.label] };
    documents.push({ ...documentOf(entry, own, [summary], text), ...(file && { viewPath: decision }) });
  }
  return documents;
}

function documentOf(entry: EntryFiles, listed: Listed, summaries: Summary[], text: Text): Document {
  const [first] = summaries;
  const id = DECISION.exec(listed.path)?.[1];
  const date = text.date ?? listed.date ?? first?.date;
  const volume = id ? Number.parseInt(id, 10) : first?.volume;
  const page = text.page ?? first?.page;
  const [printedTax = "", category = ""] = listed.place ?? [];
  const { taxonomy, heading } = taxHeaded(printedTax);
  const title = listed.label || first?.title || `${nameOf({ date })}${category && `（${category}）`}`;
  // A decision on several points has a 要旨 for each, and the same one may be filed under two topics.
  const distinct = new Map(summaries.map((summary) => [plainText(summary.blocks), summary]));
  const opening = [...distinct.values()].flatMap(({ title: own, blocks }): Block[] =>
    title.startsWith(own) || own.startsWith(title)
      ? blocks
      : [{ type: "heading", level: 2, text: own, section: SECTION.summary }, ...blocks],
  );
  const docId = id ?? pageId({ volume, page }) ?? `${volume ?? 0}/d${date?.replaceAll("-", "")}`;
  return {
    kind: entry.collection.kind,
    docId,
    taxonomy,
    alias: pageId({ volume, page }),
    path: entry.listed.path,
    content: {
      title,
      place: [nameOf({ volume, page }), heading, category].filter(Boolean),
      issuedAt: date,
      blocks: [...opening, ...text.blocks],
      pdfs: text.pdfs,
      missingParts: text.missingParts,
    },
  };
}

/** A decision's own page, and after it the 別紙 and 図表 that it links to. */
async function textOf(entry: EntryFiles, file: SiteFile): Promise<Text> {
  const page = pageOf(file);
  const heading = page.blocks.find(isTitle);
  const printed = printedIn(heading?.text ?? page.title);
  const body = page.blocks.filter((block) => block !== heading && !/^《裁決書.?抄.?》$/.test(block.text));
  const blocks = outlined(body, SECTION.finding);
  if (!printed.date && !entry.listed.date) throw new UnreadablePage("裁決の日付がありません");
  if (plainText(blocks).length < SHORTEST_DECISION) throw new UnreadablePage("裁決としては本文が短すぎます");
  if (!blocks.some(({ type, section }) => type !== "heading" && section === SECTION.finding))
    throw new UnreadablePage("審判所の判断がありません。ページが途中までしか読めていない可能性があります");

  const links = new Map<string, Attachment>();
  const note = (from: PageBlock[]): void => {
    for (const { href, title } of from.flatMap((block) => block.links))
      if (href.startsWith(folderOf(file.path)) && href !== file.path && !links.has(href))
        links.set(href, { title, href });
  };
  note(body);
  const missing: string[] = [];
  for (const link of links.values()) {
    if (!isPage(link.href)) continue;
    const part = await entry.part(link.href);
    if (!part) missing.push(link.href);
    const own = part ? pageOf(part).blocks.filter((block) => !isRepeatedHeading(block)) : [];
    note(own);
    if (part) appendTo(blocks, link.title, own);
  }
  const pdfs = unlessEmpty([...links.values()].filter(({ href }) => isPdf(href)));
  return { ...printed, blocks, pdfs, missingParts: unlessEmpty(missing) };
}

function isRepeatedHeading(block: PageBlock): boolean {
  return isTitle(block) && !appendixLabelOf(block.text) && printedIn(block.text).date !== undefined;
}

/** Puts a 別紙 under the line that lists it after the text. A figure that a party's claim links to is that party's. */
function appendTo(blocks: Block[], title: string, page: PageBlock[]): void {
  const label = appendixLabelOf(title);
  const linking = blocks.findLastIndex((block) => plainText([block]).includes(title));
  const isListed = label !== undefined && blocks[linking]?.address?.join() === label;
  const from = blocks[linking]?.section;
  const section = from && isClaim(from) ? from : sectionOfAppendix(`${title} ${page[0]?.text.slice(0, 40)}`);
  const own = outlined(isListed ? page : [paragraphBlock(title), ...page], section, [label ?? SECTION.appendix]);
  const after = blocks.splice(isListed ? linking + 1 : blocks.length);
  for (const block of [...own, ...after]) blocks.push(block);
}
