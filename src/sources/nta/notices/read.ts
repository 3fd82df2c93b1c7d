import { isTitle, type PageBlock } from "../../../formats/html/blocks.ts";
import { hrefsOf, type ParsedPage } from "../../../formats/html/parse.ts";
import { readHtml } from "../../../formats/html/read.ts";
import { addressed } from "../../../formats/outline/addressed.ts";
import { UnreadablePage } from "../../../formats/unreadable.ts";
import { firstDateIn } from "../../../japanese/dates.ts";
import { foldWidth } from "../../../japanese/fold.ts";
import type { Block, Content } from "../../../model/document.ts";
import type { EntryFiles, Listed, Reading } from "../../../model/entry.ts";
import { unlessEmpty } from "../../../support/arrays.ts";
import { folderOf, isPdf } from "../../../support/paths.ts";
import { contentOf, partBlocks, pdfOnly } from "../pages/content.ts";
import { NTA_LAYOUT } from "../pages/layout.ts";
import { letterheadOf } from "../pages/letterhead.ts";
import { issuerIn } from "../pages/letters.ts";
import { followParts, unfollowedLinks } from "../pages/parts.ts";
import { identifyNotice } from "./places.ts";

const AMENDS = /一部[改訂]正等?(?:[(（][^()（）]*[)）])?について(?:[\s」』｣]|[(（]法令解釈通達[)）])*$/;
const QUESTION = /^\(?(問\d{1,3}(?:-\d{1,2})?)\)?(?: |$)/;
const QUESTION_WITHIN = 4;
const AS_OF = /(?:令和|平成)[\d元]{1,2}年\d{1,2}月\d{1,2}日現在(?:の|公布されている)(?:法令|法律)/;
const AS_OF_WITHIN = 6;

/** A single circular or a 情報, with its chapters, 別紙 and questions. */
export async function readNotice(entry: EntryFiles): Promise<Reading> {
  const { collection, listed } = entry;
  const { path, abolished, superseded } = listed;
  const documentOf = (content: Content): Reading["documents"] => [
    {
      kind: collection.kind,
      ...identifyNotice(path),
      path,
      appendix: AMENDS.test(content.title) || undefined,
      content: { ...content, abolished, superseded },
    },
  ];
  if (isPdf(path)) return { documents: documentOf(pdfOnly(listed)) };
  const page = readHtml(await entry.file(), NTA_LAYOUT);
  const isPart = partTest(entry);
  const parts = await followParts(entry, hrefsOf(page), isPart);
  const content = contentOfPages(page, parts.pages, listed);
  if (content.blocks.length === 0) throw new UnreadablePage("題名のほかに本文がありません");
  const isSettled = (link: string): boolean => isPart(link) || sharesFolderWithIndex(entry);
  return {
    documents: documentOf({ ...content, missingParts: unlessEmpty(parts.missing) }),
    unfollowed: unlessEmpty(unfollowedLinks(entry, [page, ...parts.pages], isSettled)),
  };
}

/** Parts lie under a notice's folder, or in a sibling such as 020404-2/ beside 020404/ that is no other notice's. */
function partTest(entry: EntryFiles): (path: string) => boolean {
  if (sharesFolderWithIndex(entry)) return () => false;
  const folder = folderOf(entry.listed.path);
  const stem = new RegExp(`^${RegExp.escape(folder.slice(0, -1))}(?:[-_]\\d)?/`);
  const others = [...entry.listedPaths]
    .filter((each) => !isPdf(each) && stem.test(each))
    .map(folderOf)
    .filter((each) => each !== folder);
  return (path) =>
    stem.test(path) && !entry.collection.subindexes?.test(path) && !others.some((each) => path.startsWith(each));
}

/** Such a page's neighbours are the other pages of the section, and none of its own text. */
function sharesFolderWithIndex({ collection, listed }: EntryFiles): boolean {
  return collection.indexes.some((index) => index.startsWith(folderOf(listed.path)));
}

function contentOfPages(page: ParsedPage, parts: ParsedPage[], listed: Listed): Content {
  // The index's words say more than a heading that is only 目次.
  const heading = page.blocks.find((block) => isTitle(block) && block.text !== "目次");
  const title = heading?.text ?? (listed.label || page.title);
  const own = page.blocks.filter((block) => block !== heading);
  const content = contentOf(title, [...own, ...parts.flatMap(partBlocks)]);
  const head = letterheadOf(own.map(({ block }) => block));
  return {
    ...content,
    blocks: parts.some(questionOf) ? [...addressed(own), ...parts.flatMap(blocksOfQuestion)] : content.blocks,
    issuedAt: head.map(firstDateIn).find(Boolean) ?? listed.date,
    asOf: AS_OF.exec(
      foldWidth(
        own
          .slice(0, AS_OF_WITHIN)
          .map(({ text }) => text)
          .join("\n"),
      ),
    )?.[0],
    issuer: issuerIn(openingLines(own)),
  };
}

function openingLines(blocks: PageBlock[]): string[] {
  const end = blocks.findIndex(({ text }) => text.includes("。") && !text.startsWith("※"));
  return blocks.slice(0, end < 0 ? undefined : end).flatMap(({ text }) => text.split("\n"));
}

/** The label of the one question that a page of a Q&A answers. */
function questionOf({ blocks }: ParsedPage): string | undefined {
  const labels = blocks.map(
    ({ text, links }) => links.length === 0 && QUESTION.exec(foldWidth(text.slice(0, 20)))?.[1],
  );
  return new Set(labels.filter(Boolean)).size === 1
    ? labels.slice(0, QUESTION_WITHIN).find((label) => typeof label === "string")
    : undefined;
}

function blocksOfQuestion(page: ParsedPage): Block[] {
  const question = questionOf(page);
  const blocks = addressed(partBlocks(page));
  return question ? blocks.map((block) => ({ ...block, address: [question, ...(block.address ?? [])] })) : blocks;
}
