import { numeralValue } from "../../japanese/numerals.ts";
import type { Document } from "../../model/document.ts";
import { plainText } from "../../model/wording.ts";
import { isArticle, supplementOf } from "../../sources/egov/ids.ts";
import { titleOf } from "../../sources/egov/laws.ts";

/** A provision. `law` is empty where we cannot tell which, and then nothing that builds on it is linked. */
export interface Provision {
  law: string;
  /** A document's id: 34, 別表第二 or 平28法15附則52. */
  article?: string;
  paragraph?: string;
  item?: string;
  /** The last article of a range. */
  through?: string;
  /** The other paragraphs, or items, that the same words cover. */
  others?: string[];
}

const COUNTED = /^(前|次)(各|[二三四五六七八九十]*)([条項号])$/;

/** Where a document stands in its statute, which gives 前条, 次項 and 前各号 their meaning. */
export class Surroundings {
  readonly law: string;
  /** Undefined in a table or the like, which has no paragraphs of its own to refer to. */
  readonly article?: string;
  /** What the ids of its 附則 begin with, if it is in one. */
  readonly supplement?: string;
  private readonly items = new Map<string, string[]>();
  private definedNames?: Set<string>;

  constructor(private readonly document: Document) {
    const { taxonomy, docId, content } = document;
    const supplement = supplementOf(docId);
    this.law = titleOf(taxonomy);
    this.supplement = supplement && `${supplement.act}附則`;
    this.article = isArticle(supplement?.article || (supplement ? "1" : docId)) ? docId : undefined;
    for (const { address } of content.blocks) {
      const { paragraph, item } = this.at(address);
      if (!paragraph) continue;
      const items = this.items.getOrInsert(paragraph, []);
      if (item && items.at(-1) !== item) items.push(item);
    }
  }

  /** Whether a name is one that the document gives to some statute: 以下この条において「促進法」という. */
  definesName(name: string): boolean {
    this.definedNames ??= new Set(plainText(this.document.content.blocks).match(/(?<=「)[^「」]{2,30}(?=」という)/g));
    return this.definedNames.has(name);
  }

  /** The provision that a block belongs to. */
  at([paragraph, item]: string[] = []): Provision {
    const numberOf = (label: string | undefined, unit: string): string | undefined =>
      label?.includes(unit) ? label.replace(/[第項号]/g, "") : undefined;
    return { law: this.law, article: this.article, paragraph: numberOf(paragraph, "項"), item: numberOf(item, "号") };
  }

  /** What 前条, 前二項 or 次号 means at a provision. */
  relative(word: string, here: Provision): Provision | undefined {
    const [, direction, count = "", unit] = COUNTED.exec(word) ?? [];
    const { law, article, paragraph, item } = here;
    const around = (all: string[], own: string | undefined): string[] => {
      const index = all.indexOf(own ?? "");
      const length = count === "各" ? index : numeralValue(count || "一");
      if (index < 0 || (direction === "前" && length > index)) return [];
      return direction === "前" ? all.slice(index - length, index) : all.slice(index + 1, index + 1 + length);
    };
    if (!article) return undefined;
    if (unit === "条") {
      const { before = [], after = [] } = this.document.content.neighbours ?? {};
      const [first, ...rest] = count === "各" ? [] : around([...before, article, ...after], article);
      return first ? { law, article: first, through: rest.at(-1) } : undefined;
    }
    const [first, ...others] =
      unit === "項" ? around([...this.items.keys()], paragraph) : around(this.items.get(paragraph ?? "") ?? [], item);
    if (!first) return undefined;
    return unit === "項"
      ? { law, article, paragraph: first, others }
      : { law, article, paragraph, item: first, others };
  }
}
