import { readStatuteLinks } from "../../citations/in-statutes/read.ts";
import { articleTarget, citationOf, citationOfTarget } from "../../citations/keys.ts";
import type { Block, Document } from "../../model/document.ts";
import { documentsByTarget } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";

export interface CitedProvision {
  citation: string;
  title?: string;
  /** The paragraphs and items that are meant, where the text says. */
  addresses?: string[];
}

/** What the `shown` blocks of an article refer to. The article itself is among them when only a part is shown. */
export function provisionsCited(store: Store | undefined, whole: Document, shown: Block[]): CitedProvision[] {
  const isShown = new Set(shown);
  const cited = new Map<string, CitedProvision>();
  for (const { law, article, through, paragraph, item, others = [], block } of readStatuteLinks(whole)) {
    if (!isShown.has(block)) continue;
    const ends = [article, through ?? article].map((each) => articleTarget(law, each)) as [string, string];
    const rows = store ? documentsByTarget(store, ...ends).filter(({ withdrawnAt }) => !withdrawnAt) : [];
    const mentions: CitedProvision[] =
      rows.length > 0
        ? rows.map((row) => ({ citation: citationOf(row), title: row.title }))
        : ends.map((end) => ({ citation: citationOfTarget(end) }));
    const labelled = (number: string | undefined, unit: string): string => number?.replace(/^\d+/, `第$&${unit}`) ?? "";
    const addresses = item
      ? [item, ...others].map((each) => `${labelled(paragraph, "項")} ${labelled(each, "号")}`.trim())
      : paragraph && [paragraph, ...others].map((each) => labelled(each, "項"));
    for (const mention of mentions) {
      const known = cited.getOrInsert(mention.citation, mention);
      if (addresses && !through) known.addresses = [...new Set([...(known.addresses ?? []), ...addresses])];
    }
  }
  if (shown.length === whole.content.blocks.length) cited.delete(citationOf(whole));
  return [...cited.values()];
}
