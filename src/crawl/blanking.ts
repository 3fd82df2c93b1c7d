import { UnreadablePage } from "../formats/unreadable.ts";
import type { Document } from "../model/document.ts";
import type { Listing } from "../model/entry.ts";
import type { Glance } from "../model/site.ts";
import { plainText } from "../model/wording.ts";
import type { DocumentRow } from "../store/documents.ts";
import { sumOf } from "../support/arrays.ts";

// A notice in the site's own template looks like a page whose text is gone.

const LONGEST_NOTICE = 400;

export function refuseBlankedEntry(before: DocumentRow[], documents: Document[]): void {
  const text = documents.map(({ content }) => plainText(content.blocks)).join("");
  const titles = new Set(documents.map(({ content }) => content.title));
  const lostItsClauses = before.some((row) => !row.appendix) && documents.every(({ appendix }) => appendix);
  const isStrange = before.every(({ title }) => !titles.has(title));
  const size = sumOf(before, (row) => row.size);
  if (lostItsClauses || (isStrange && hasShrunk(text, size))) refuseUnlessRepealed(text, "本文");
}

export function refuseBlankedPart(path: string, before: Glance, after: Glance): void {
  if (before.title !== after.title && hasShrunk(after.text, before.text.length))
    refuseUnlessRepealed(after.text, `${path} の本文`);
}

export function refuseShrunkenIndex(before: Listing | undefined, after: Listing): void {
  const sizeOf = ({ entries, subindexes }: Listing): number => entries.length + subindexes.length;
  const [from, to] = [before ? sizeOf(before) : 0, sizeOf(after)];
  if (to >= from / 2 || from - to <= 2) return;
  throw new UnreadablePage(
    `掲載が ${from} 件から ${to} 件に急減しました（本当に減ったのなら download に --accept-shrink を付けてください）`,
  );
}

function hasShrunk(text: string, sizeBefore: number): boolean {
  return text.length < LONGEST_NOTICE && text.length * 3 < sizeBefore;
}

// The site's own "moved or deleted" wording is no repeal, and neither is a 削除 somewhere in a long page.
function refuseUnlessRepealed(text: string, what: string): void {
  if (text.length < LONGEST_NOTICE && /削\s*除(?!された(?:か|可能性))|廃止/.test(text)) return;
  throw new UnreadablePage(
    `${what}がほとんど無くなっています（本当に変わったのなら download に --accept-shrink を付けてください）`,
  );
}
