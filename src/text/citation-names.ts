import { BOOKS, type Book, booksNamed } from "../kinds/books.ts";
import { type Entry, names } from "./abbreviations.ts";

/** The name that stands before a cited number. */
export interface CitedName {
  start: number;
  type: "law" | "circular";
  /** The formal name where we know it, else the name as written. */
  name: string;
  /** The abbreviation of a circular, or family of circulars, that we can hold. */
  book?: string;
  /** Whether a bare number may follow, as in 所法36. */
  takesBareNumber: boolean;
}

/** What the shorthand in a text stands for. */
export interface Shorthand {
  /** The act that 法, 令 and 規則 belong to. */
  act?: string;
  /** The book that 基本通達 and 基通 mean. */
  basicBook?: Book;
  /** The last law and circular named, for 同法 and 同通達. */
  lastLaw?: string;
  lastCircular?: CitedName;
}

const LONGEST_NAME = 110;
const NAME_END = /[法令規則律約通達定書等人得渡続式泉て)」』]/;
// What may stand between a name and its number: the act's own number, a definition, a circular's cover title.
const GAP = /(?:の(?:制定|全[部文]改正)について)?[」』]?(?:通達)?(?:\([^()]{1,60}\))?(?:の?別冊)?の?$/;
const WORD = /[\p{sc=Han}ァ-ヶーA-Z]+$/u;
const LAW_ENDING = /(?:法|令|規則|法律|条約|協定|議定書)$/;
const HARMLESS_PREFIX = /^(?:当該|現行|上記|前記|以下|根拠|参照|条文|関係法令|一方|結果|場合|原則)$/;
const ORDERS: Record<string, string> = {
  法: "",
  令: "施行令",
  施行令: "施行令",
  規則: "施行規則",
  施行規則: "施行規則",
};

let phrasalNames: string[] | undefined;

/** Reads the name that ends at `at` of width-folded text, looking no further back than `floor`. */
export function nameBefore(text: string, at: number, floor: number, shorthand: Shorthand): CitedName | undefined {
  let end = at;
  while (end > floor && at - end < 3 && /\s/.test(text.charAt(end - 1))) end--;
  if (!NAME_END.test(text.charAt(end - (text.charAt(end - 1) === "の" ? 2 : 1)))) return undefined;
  const from = Math.max(floor, end - LONGEST_NAME);
  const window = text.slice(from, end);
  const found = nameAtEnd(window, shorthand) ?? nameBeforeGap(window, shorthand);
  return found && { ...found, start: from + found.start };
}

function nameBeforeGap(window: string, shorthand: Shorthand): CitedName | undefined {
  const gap = /[)」』の達]$/.test(window) ? GAP.exec(window)?.[0] : "";
  if (!gap) return undefined;
  const before = window.slice(0, -gap.length);
  const found = nameAtEnd(gap.startsWith("通達") ? `${before}通達` : before, shorthand);
  return found && { ...found, takesBareNumber: false };
}

function nameAtEnd(window: string, shorthand: Shorthand): CitedName | undefined {
  phrasalNames ??= [...names().keys()].filter((name) => WORD.exec(name)?.[0] !== name);
  const word = /[律則令法て達)]$/.test(window) && phrasalNames.find((name) => window.endsWith(name));
  const written = word || WORD.exec(window.slice(-40))?.[0];
  if (!written) return undefined;
  const start = window.length - written.length;
  const found = resolve(written, shorthand) ?? unknownName(window, written);
  if (!found) return undefined;
  const former = /(?:旧|改正前の?|廃止前の?)$/.exec(window.slice(0, start + found.start))?.[0];
  // A former edition has other articles under the same numbers.
  if (former)
    return { ...found, start: start + found.start - former.length, name: former + found.name, book: undefined };
  return { ...found, start: start + found.start };
}

function resolve(written: string, shorthand: Shorthand): CitedName | undefined {
  for (let start = 0; start < written.length - 1; start++) {
    const known = names().get(written.slice(start));
    if (!known || known.role === "alias") continue;
    const prefix = written.slice(0, start);
    const isCircular = known.entry.source_mcp_hint === "houki-nta";
    // 特別法人税法 is not 法人税法, and 関係法令 is not 法令.
    const standsAlone =
      prefix === "" || prefix === "旧" || (written.length - start > 2 && HARMLESS_PREFIX.test(prefix));
    if (isCircular || standsAlone) return { ...fromEntry(known.entry), start };
  }
  return fromShorthand(written, shorthand);
}

function fromEntry(entry: Entry): Omit<CitedName, "start"> {
  if (entry.source_mcp_hint !== "houki-nta") return { type: "law", name: entry.formal, takesBareNumber: true };
  const book = booksNamed(entry.abbr).length > 0 ? entry.abbr : undefined;
  return { type: "circular", name: entry.formal, book, takesBareNumber: true };
}

function fromShorthand(written: string, { act, basicBook, lastLaw, lastCircular }: Shorthand): CitedName | undefined {
  if (/^同(基本)?通達$/.test(written) && lastCircular) return { ...lastCircular, start: 0 };
  if (/^(基本通達|基通)$/.test(written) && basicBook) {
    return { start: 0, type: "circular", name: basicBook.formal, book: basicBook.abbr, takesBareNumber: true };
  }
  const [, same, part = ""] = /^(同)?(?:(?<=同)法(?=施行))?(法|令|施行令|規則|施行規則)$/.exec(written) ?? [];
  const base = same ? lastLaw?.replace(/施行(令|規則)$/, "") : (act ?? (part.startsWith("施行") ? lastLaw : undefined));
  if (!part || !base) return undefined;
  const name = same && part !== "法" && /省令$/.test(base) ? base : base.replace(/施行(令|規則)$/, "") + ORDERS[part];
  return { start: 0, type: "law", name, takesBareNumber: false };
}

function unknownName(window: string, written: string): CitedName | undefined {
  const type = LAW_ENDING.test(written) ? "law" : /(?:通達|基通)$/.test(written) ? "circular" : undefined;
  if (!type) return undefined;
  // A long title runs back through its particles, as far as the last punctuation.
  const isTitle =
    /(?:に関する|のための|に係る|の)$/.test(window.slice(0, -written.length)) &&
    /法律|措置法|省令|政令|条約/.test(written);
  const name = (isTitle && /[^\s、。,「」『』()]+$/.exec(window)?.[0]) || written;
  return { start: written.length - name.length, type, name, takesBareNumber: false };
}

/** The shorthand of a circular's own text, or of a document about one tax. */
export function shorthandOf(taxes: string[], book?: Book): Shorthand {
  const basicBook = BOOKS.find((each) => each.basic && each.taxes.some((tax) => tax === taxes[0]));
  // In the circulars on 措置法, 法 is the tax's own act.
  return { act: book?.family ? basicBook?.act : book?.act, basicBook };
}
