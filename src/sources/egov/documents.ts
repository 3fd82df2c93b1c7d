import { UnreadablePage } from "../../formats/unreadable.ts";
import { childElements, type Element, elementsOf } from "../../formats/xml/elements.ts";
import type { Block, Document } from "../../model/document.ts";
import { plainText } from "../../model/wording.ts";
import { LIMITS } from "../../support/limits.ts";
import { BlockReader, numberOf } from "./blocks.ts";
import { CONTENTS, isArticle, MAIN_PARAGRAPHS, SUPPLEMENT, shortActNumber, supplementOf } from "./ids.ts";
import type { Statute } from "./laws.ts";

/** Drafters count back as far as 前三条, and seldom further. */
const MOST_BEFORE = 6;
const DIVISIONS = ["Part", "Chapter", "Section", "Subsection", "Division"];
const CONTAINERS = new Set(["Law", "LawBody", "MainProvision", "SupplProvision", ...DIVISIONS]);
const FRONT_MATTER = new Set(["LawNum", "LawTitle", "EnactStatement", "TOC", "Preamble"]);

/** The documents of one revision's XML, in order. The first is the table of contents. */
export function* documentsIn(xml: Uint8Array, law: Statute, path: string): Generator<Document> {
  let before: string[] = [];
  let held: Document | undefined;
  let count = 0;
  for (const document of eachDocument(xml, law, path)) {
    refuseIfTooLarge(document, ++count);
    const isNext = held !== undefined && follows(held.docId, document.docId);
    if (held) yield withNeighbours(held, before, isNext ? [document.docId] : []);
    before = held && isNext ? [...before, held.docId].slice(-MOST_BEFORE) : [];
    held = document;
  }
  if (held) yield withNeighbours(held, before, []);
}

function refuseIfTooLarge({ content: { blocks } }: Document, count: number): void {
  const { statuteDocuments, articleParagraphs, articleCharacters } = LIMITS;
  if (count > statuteDocuments) throw new UnreadablePage(`法令の条や別表の数が ${statuteDocuments} を超えています`);
  if (blocks.length > articleParagraphs || plainText(blocks).length > articleCharacters)
    throw new UnreadablePage(`1 つの条や別表が ${articleParagraphs} 段落か ${articleCharacters} 字を超えています`);
}

/** A 附則 is printed only in part, so there the numbers must follow each other too. */
function follows(previous: string, next: string): boolean {
  const [from, to] = [supplementOf(previous), supplementOf(next)];
  if (!from || !to) return !from && !to && isArticle(previous) && isArticle(next);
  return from.act === to.act && Number.parseInt(to.article, 10) - Number.parseInt(from.article, 10) <= 1;
}

function withNeighbours(document: Document, before: string[], after: string[]): Document {
  if (/前.?条|次条/.test(plainText(document.content.blocks))) document.content.neighbours = { before, after };
  return document;
}

function* eachDocument(xml: Uint8Array, law: Statute, path: string): Generator<Document> {
  const reader = new StatuteReader(law, path);
  // What stands outside articles makes one document with its neighbours of the same container.
  let loose: { elements: Element[]; within: Element[] } | undefined;
  for (const { element, within } of elementsOf(xml, CONTAINERS)) {
    const container = within.at(-1);
    if (within[0]?.tag !== "Law" || !container) throw new UnreadablePage("法令の XML ではありません");
    const isFront = FRONT_MATTER.has(element.tag);
    const isLoose = isFront || element.tag === "Paragraph";
    if (
      loose &&
      !(isFront ? FRONT_MATTER.has(loose.elements[0]?.tag ?? "") : isLoose && loose.within.at(-1) === container)
    ) {
      yield reader.loose(loose.elements, loose.within);
      loose = undefined;
    }
    if (isLoose) {
      loose ??= { elements: [], within };
      loose.elements.push(element);
    } else if (element.tag === `${container.tag}Title`) reader.noteHeading(container, element);
    else if (element.tag === "Article") yield reader.article(element, within);
    else if (element.tag !== "SupplProvisionLabel") yield reader.appendix(element, within);
  }
  if (loose) yield reader.loose(loose.elements, loose.within);
  if (!reader.hasMainText) throw new UnreadablePage("法令の XML に本則がありません");
}

class StatuteReader {
  hasMainText = false;
  private readonly blocks: BlockReader;
  private readonly headings = new WeakMap<Element, string>();
  /** Articles without a caption share the one before them, within a division. */
  private readonly captions = new WeakMap<Element, string>();
  private readonly viewPath: string;
  private count = 0;

  constructor(
    private readonly law: Statute,
    private readonly path: string,
  ) {
    this.viewPath = `/law/${law.id}`;
    this.blocks = new BlockReader(this.viewPath);
  }

  noteHeading(division: Element, title: Element): void {
    this.headings.set(division, this.blocks.textOf(title));
  }

  article(element: Element, within: Element[]): Document {
    const container = within.at(-1) as Element;
    const children = childElements(element);
    const captioned = children.find(({ tag }) => tag === "ArticleCaption");
    const caption = withoutBrackets(this.blocks.textOf(captioned));
    if (caption) this.captions.set(container, caption);
    const blocks = this.blocks.read(children.filter((child) => child !== captioned && child.tag !== "ArticleTitle"));
    const [first] = blocks;
    const isEmptied = blocks.length === 1 && first?.type === "paragraph" && /^(?:削除|略)$/.test(first.text);
    const shared = this.captions.get(container) ?? this.headings.get(container)?.replace(/^\S+\s+/, "") ?? "";
    const title = caption || (isEmptied ? first.text : shared);
    const anchor = `-At_${encodeURIComponent((element.attributes.Num ?? "").toWellFormed().replace(":", "-"))}`;
    return this.provision(numberOf(element), anchor, title, blocks, within);
  }

  loose(elements: Element[], within: Element[]): Document {
    const blocks = this.blocks.read(elements);
    if (elements[0]?.tag === "Paragraph") return this.provision("", "", "", blocks, within);
    const title = this.blocks.textOf(elements.find(({ tag }) => tag === "LawTitle"));
    return this.document(CONTENTS, "", { title, blocks }, true);
  }

  /** A 別表, a form or the like. Its heading is its number, and what follows that is its title. */
  appendix(element: Element, within: Element[]): Document {
    const children = childElements(element);
    const [heading, related] = [/^(?:SupplProvision)?Appdx\w*Title$|^ArithFormulaNum$/, /^RelatedArticleNum$/].map(
      (pattern) => children.find(({ tag }) => pattern.test(tag)),
    );
    const relatedText = this.blocks.textOf(related);
    // The end of the number can stand in the wrong element: 別表第二 and （一）.
    const branch = /^（(?:その)?[０-９一二三四五六七八九十の]+）/.exec(relatedText)?.[0] ?? "";
    const written = this.blocks.textOf(heading) + branch;
    const name = /^\S*?(?=\s|（[^（）]*関係）|$)/.exec(written)?.[0] || "別記";
    const title = `${written.replace(name, "")}${relatedText.slice(branch.length)}`.trim();
    const blocks = this.blocks.read(children.filter((child) => child !== heading && child !== related));
    if (blocks.length === 0 && title === "削除") blocks.push({ type: "paragraph", indent: 1, text: title });
    const supplement = supplementIn(within);
    const docId = supplement ? supplement.prefix + name.replace(SUPPLEMENT, "").replace(/^(?!別)/, "別表") : name;
    const place = supplement && [supplement.heading];
    return this.document(docId, `#Mpat_${++this.count}`, { title, blocks, ...(place && { place }) }, true);
  }

  private provision(number: string, anchor: string, title: string, blocks: Block[], within: Element[]): Document {
    const supplement = supplementIn(within);
    const place = within.flatMap((container) => this.headings.get(container) ?? []);
    if (!supplement) {
      this.hasMainText = true;
      return this.document(number || MAIN_PARAGRAPHS, `#Mp${anchor}`, { title, blocks, place }, false);
    }
    const { prefix, heading } = supplement;
    const content = { title, blocks, place: [heading, ...place] };
    const fragment = `#Sp${prefix.replace(/\D+/g, "-")}${anchor}`.replace(/-(?=-|$)/, "");
    return { ...this.document(prefix + number, fragment, content, true), alias: SUPPLEMENT + number };
  }

  private document(docId: string, anchor: string, content: Document["content"], appendix: boolean): Document {
    const { path, law } = this;
    return { kind: "law", taxonomy: law.abbr, docId, path, viewPath: this.viewPath + anchor, appendix, content };
  }
}

function supplementIn(within: Element[]): { prefix: string; heading: string } | undefined {
  const attributes = within.find(({ tag }) => tag === "SupplProvision")?.attributes;
  if (!attributes) return undefined;
  const { AmendLawNum: act, Extract: extract } = attributes;
  return {
    prefix: (act ? (shortActNumber(act) ?? `${act}0`) : "") + SUPPLEMENT,
    heading: `${SUPPLEMENT}（${act || "制定時"}）${extract === "true" ? "抄" : ""}`,
  };
}

function withoutBrackets(caption: string): string {
  return caption.replace(/^（(.*)）$/s, "$1");
}
