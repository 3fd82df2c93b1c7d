import type { Book } from "../model/book.ts";
import { BOOKS } from "../sources/nta/circulars/books.ts";
import { names } from "./abbreviations.ts";
import { type CitedName, type Meaning, nameBefore, nameOfBook } from "./names.ts";

/** What a text's shorthand stands for, until the text itself says otherwise. */
export interface Defaults {
  /** The act that 法, 令 and 規則 belong to. */
  act?: string;
  /** The book that 基本通達 and 基通 mean. */
  basicBook?: Book;
  /** The circular that the text belongs to, whose clauses are cited by bare number. */
  book?: Book;
}

const SHORT_NAME = String.raw`[\p{sc=Han}ァ-ヶーA-Z]{0,15}(?:法|令|規則|通達|基通)`;
// 借地借家法(以下「法」という。), and a glossary's 法 | 消費税法をいう。
const DEFINED_IN_BRACKETS = new RegExp(String.raw`\((?:[^()「」]|\([^()]{1,3}\)){0,110}「(${SHORT_NAME})」とい`, "gu");
const DEFINED_IN_GLOSSARY = new RegExp(String.raw`[\n )](${SHORT_NAME}) (?:\| )?[^\s。]{2,110}?(?=をいう。)`, "gu");
const SAME = /^同(?:法(?=施行|令|規則))?(法|(?:施行)?(?:令|規則)|省令|準則|条約|協定|議定書|(?:基本)?通達|)$/;
const OWN = /^(?:法(?=施行))?(法|(?:施行)?(?:令|規則))$/;
const ENDING = /(?:法|法律|令|規則|準則|条約|協定|議定書)$/;
const ORDER = /施行(?:令|規則)$/;
// Where a name ends that no number follows.
const MENTION =
  /(?:法|法律|令|規則|条約)(?=\d|の規定|に規定|に基づ|に定め|によ|[上《]|の\D|第\d+[編章節]|\((?:明治|大正|昭和|平成|令和))|通達(?![\d)])/g;
const REACH = 600;

/** The defaults of a circular's own text, or of a document about one tax. */
export function defaultsOf(taxes: string[], book?: Book): Defaults {
  const books = BOOKS.filter((each) => !each.family && each.taxes.some((tax) => tax === taxes[0]));
  const basicBook = books.find(({ basic }) => basic) ?? (books.length === 1 ? books[0] : undefined);
  // In the circulars on 措置法, 法 is the tax's own act.
  return { act: book && !book.family ? book.act : basicBook?.act, basicBook };
}

/** Follows a text from start to end, and knows at each point what 法, 同令 or a defined name stands for. */
export class Shorthand {
  private readonly defined = new Map<string, CitedName | undefined>();
  private readonly definitions: { short: string; end: number }[];
  /** The latest name of each ending, and where it stood. Under `law` is the latest statute of any ending. */
  private readonly latest = new Map<string, CitedName>();
  /** Names up to here have been noted. */
  private notedUpTo = 0;

  constructor(
    private readonly text: string,
    private readonly defaults: Defaults,
  ) {
    const found = (mark: string, pattern: RegExp): RegExpExecArray[] =>
      text.includes(mark) ? [...text.matchAll(pattern)] : [];
    this.definitions = [
      ...found("」とい", DEFINED_IN_BRACKETS).map(({ 1: short = "", index }) => ({ short, end: index })),
      ...found("をいう。", DEFINED_IN_GLOSSARY).map(({ 0: all, 1: short = "", index }) => ({
        short,
        end: index + all.length,
      })),
    ].sort((a, b) => b.end - a.end);
  }

  /** Notes a name whose citation ends at `end`. */
  note(name: CitedName, end: number): void {
    this.notedUpTo = Math.max(this.notedUpTo, end);
    if (name.type === "law") this.latest.set("law", name);
    this.latest.set(name.type === "law" ? (ENDING.exec(name.name)?.[0].replace("法律", "法") ?? "") : "通達", name);
  }

  readonly meaning: Meaning = (written, at) => {
    this.readDefinitions(at);
    const same = SAME.exec(written)?.[1];
    const found = same === undefined ? this.own(written) : this.same(same, written.startsWith("同法"), at);
    return found && { ...found, start: 0, takesBareNumber: found.type === "circular" || Boolean(same) };
  };

  private own(written: string): CitedName | undefined {
    if (this.defined.has(written)) return this.defined.get(written);
    const { act, basicBook, book } = this.defaults;
    if (written === "省令") return lawNamed(book?.baseLaws?.find((law) => law.endsWith("省令")));
    if (/^(?:基本通達|基通)$/.test(written)) return basicBook && nameOfBook(basicBook);
    const part = OWN.exec(written)?.[1];
    if (!part) return undefined;
    // A lone 施行令 goes with the act just cited.
    const cited = written.startsWith("施行") && orderOf(this.latest.get("law"), part);
    if (cited && names().has(cited.name)) return cited;
    return orderOf(this.defined.has("法") ? this.defined.get("法") : lawNamed(act), part);
  }

  private same(part: string, isOfAct: boolean, at: number): CitedName | undefined {
    this.noteMentions(at);
    if (part === "" || part.endsWith("通達")) return this.latest.get("通達");
    const law = this.latest.get("law");
    // In a list, 措令27、災免法4、同令9 is the order of the act just before it.
    const isListed =
      law &&
      !ORDER.test(law.name) &&
      OWN.test(part) &&
      /^[、,]$/.test(this.text.slice(at - 1, at)) &&
      /[\d①-⑳]/.test(this.text.charAt(at - 2));
    if (!isOfAct && !part.startsWith("施行") && !isListed)
      return this.latest.get(part.replace("省", "")) ?? (OWN.test(part) ? orderOf(law, part) : undefined);
    // Within a paragraph, 同法 passes over orders to the last act. Otherwise it may be the act of an order.
    const act = this.latest.get("法");
    const isNear = act && at - act.start < REACH && !this.text.slice(act.start, at).includes("\n");
    return orderOf(isNear || !ORDER.test(law?.name ?? "") ? act : law, part);
  }

  /** 森林法の規定による…同法第11条 refers to an act that was named without an article. */
  private noteMentions(at: number): void {
    const from = Math.max(this.notedUpTo, at - REACH);
    for (const { 0: ending, index } of this.text.slice(from, at).matchAll(MENTION)) {
      const end = from + index + ending.length;
      const name = nameBefore(this.text, end, from, (written) => this.defined.get(written));
      if (name && !name.isVague) this.note(name, end);
    }
    this.notedUpTo = Math.max(this.notedUpTo, at);
  }

  private readDefinitions(upTo: number): void {
    for (let next = this.definitions.at(-1); next && next.end < upTo; next = this.definitions.at(-1)) {
      this.definitions.pop();
      const name = nameBefore(this.text, next.end, 0, () => undefined);
      this.defined.set(next.short, name?.isVague ? undefined : name);
    }
  }
}

function lawNamed(name: string | undefined): CitedName | undefined {
  return name ? { start: 0, type: "law", name, takesBareNumber: false } : undefined;
}

/** The act, 施行令 or 施行規則 that goes with a statute. */
function orderOf(law: CitedName | undefined, part: string): CitedName | undefined {
  const suffix = part === "法" ? "" : `施行${part.replace("施行", "")}`;
  return law && { ...law, name: law.name.replace(ORDER, "") + suffix };
}
