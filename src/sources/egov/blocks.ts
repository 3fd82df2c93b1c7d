import { type Cell, gridOf, spansOf, tableSizeCounter } from "../../formats/html/table.ts";
import { childElements, type Element } from "../../formats/xml/elements.ts";
import { foldWidth } from "../../japanese/fold.ts";
import { withDigits, withUnit } from "../../japanese/numerals.ts";
import type { Block, Image } from "../../model/document.ts";
import { imageLabel } from "../../model/wording.ts";

// From the elements of 法令標準XML to blocks. An element that is not named here still gives all its text.

interface Position {
  address: string[];
  indent: number;
  /** In a table, a remark or the words of an amendment, numbers are not the article's own. */
  isQuoted?: boolean;
}

const NUMBERED = /^(?:Paragraph|Item|Subitem\d+|Class)$/;
const INLINE = new Set(["Ruby", "Sup", "Sub", "Line", "QuoteStruct", "ArithFormula"]);
const QUOTING = new Set(["AmendProvision", "NewProvision", "Remarks", "Article", "NoteStruct", "StyleStruct"]);
const DEEPEST_INDENT = 16;

/** The `Num` of an article or an item as we write it: 22_2 as 22の2, and 92:120 as 92~120. */
export function numberOf({ attributes }: Element): string {
  return (attributes.Num ?? "").replaceAll("_", "の").replace(":", "~");
}

export class BlockReader {
  private blocks: Block[] = [];
  private images: Image[] = [];
  private countTableSize = tableSizeCounter();

  /** `viewPath` is the page on which a person sees the figures. */
  constructor(private readonly viewPath: string) {}

  read(elements: Element[]): Block[] {
    this.blocks = [];
    this.images = [];
    this.countTableSize = tableSizeCounter();
    for (const element of elements) this.add(element, { address: [], indent: 1 });
    return this.blocks;
  }

  /** An element as one line. */
  textOf(element: Element | undefined): string {
    return element ? this.inline(element).trim() : "";
  }

  private inline(node: Element | string, parent?: Element): string {
    if (typeof node === "string") return node.includes("\n") ? node.replace(/[ \t\r]*\n[ \t\r\n]*/g, "") : node;
    if (node.tag === "Rt") return "";
    if (node.tag === "Fig") {
      const alt = parent?.tag === "ArithFormula" ? "算式" : "図";
      const name = encodeURIComponent((node.attributes.src ?? "").toWellFormed().replace(/.*\//, ""));
      const image = { alt, src: `${this.viewPath}#${name}` };
      this.images.push(image);
      return imageLabel(image);
    }
    const text = node.children.map((child) => this.inline(child, node)).join("");
    if (node.tag === "Sup" || node.tag === "Sub")
      return (node.tag === "Sup" ? "^" : "_") + (text.length > 1 ? `(${text})` : text);
    // The two columns of a definition are the term and its meaning.
    return /^(?:Column|TableColumn|ArticleRange)$/.test(node.tag) && parent?.children[0] !== node ? `　${text}` : text;
  }

  private add(element: Element, at: Position): void {
    const children = childElements(element);
    if (NUMBERED.test(element.tag)) this.addNumbered(element, at);
    else if (element.tag === "Table") this.addTable(element, at);
    else if (isLine(element)) this.addLine(this.textOf(element), at);
    else if (element.tag.startsWith("TOC") && element.tag !== "TOC") {
      const below = children.filter(({ tag }) => tag.startsWith("TOC"));
      this.addLine(this.textOf({ ...element, children: children.filter((each) => !below.includes(each)) }), at);
      for (const child of below) this.add(child, deeper(at));
    } else {
      const inner = QUOTING.has(element.tag) ? { ...at, isQuoted: true } : at;
      for (const child of children) this.add(child, /^(?:Sub)?list/i.test(child.tag) ? deeper(inner) : inner);
    }
  }

  private addNumbered(element: Element, outer: Position): void {
    const { tag } = element;
    const children = childElements(element);
    const [caption, title, sentence] = ["Caption", tag === "Paragraph" ? "Num" : "Title", "Sentence"].map((part) =>
      children.find((child) => child.tag === tag + part),
    );
    const written = this.textOf(title);
    const label = outer.isQuoted ? "" : labelOf(element, written, outer);
    const isIndented = tag !== "Paragraph" && (outer.address.length > 0 || tag !== "Item");
    const at = { ...(isIndented ? deeper(outer) : outer), address: label ? [...outer.address, label] : outer.address };
    this.addLine(this.textOf(caption), at);
    this.addLine([written, this.textOf(sentence)].filter(Boolean).join("　"), at);
    for (const child of children) if (![caption, title, sentence].includes(child)) this.add(child, at);
  }

  private addTable(table: Element, { address }: Position): void {
    const cells = childElements(table).map((row) => childElements(row).map((cell) => this.cellOf(cell)));
    const grid = gridOf(cells, this.countTableSize);
    if (grid.rows.length > 0) this.push({ type: "table", ...grid }, address);
  }

  private cellOf(cell: Element): Cell {
    return { text: this.linesOf(cell).filter(Boolean).join("\n"), ...spansOf(cell.attributes) };
  }

  /** What a cell holds, which can be whole items. */
  private linesOf(element: Element): string[] {
    if (element.tag !== "TableColumn" ? isLine(element) : element.children.some(isInline))
      return [this.textOf(element)];
    const lines = childElements(element).flatMap((child) => this.linesOf(child));
    return NUMBERED.test(element.tag) ? [lines.slice(0, 2).join("　").trim(), ...lines.slice(2)] : lines;
  }

  private addLine(text: string, { address, indent }: Position): void {
    if (text) this.push({ type: "paragraph", indent, text }, address);
  }

  private push(block: Block, address: string[]): void {
    if (address.length > 0) block.address = address;
    if (this.images.length > 0) block.images = this.images.splice(0);
    this.blocks.push(block);
  }
}

function isInline(node: Element | string): boolean {
  return typeof node === "string" || INLINE.has(node.tag);
}

function isLine({ tag, children }: Element): boolean {
  return tag === "Fig" || tag === "ArithFormula" || tag.endsWith("Sentence") || children.some(isInline);
}

function deeper(at: Position): Position {
  return { ...at, indent: Math.min(DEEPEST_INDENT, at.indent + 1) };
}

/** 第2項, 第12号の8, 第1号~第3号, イ or (1). The items of a 別表 go by their printed numbers, since some have none. */
function labelOf(element: Element, written: string, { address }: Position): string {
  const printed = foldWidth(written)
    .replace(/から|及び/, "~")
    .replace(/まで|\s/g, "");
  if (element.tag === "Paragraph") return withUnit(numberOf(element), "項");
  if (element.tag !== "Item" || !/^[一二三四五六七八九十百]/.test(printed)) return printed;
  const number = address.length > 0 && /^\d/.test(numberOf(element)) ? numberOf(element) : withDigits(printed);
  return withUnit(number, "号");
}
