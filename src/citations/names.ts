import type { Book } from "../model/book.ts";
import { booksNamed } from "../sources/nta/circulars/books.ts";
import type { NameEntry } from "./abbreviations.ts";
import { lookUpBooks, names } from "./abbreviations.ts";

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
  /** The text says only 法 or 同通達, and not which. */
  isVague?: boolean;
}

/** What a word such as 法 or 同通達 means where it ends, at an offset of the text. */
export type Meaning = (written: string, at: number) => CitedName | undefined;

const LONGEST_NAME = 160;
const NAME_END = /[法令規則律約通達定書文号正等人得渡続式泉て同)」』\n]/;
// What may stand between a name and its number: a circular's cover title, the act's own number, a definition.
const REMARK = String.raw`\((?:[^()]|\([^()]{1,20}\)){1,60}\)`;
const GAP = new RegExp(
  `(?:の(?:制定|全[部文]改正)について)?(?:\\(法令解釈通達\\))?(?:[」』](?:通達)?)?(?:${REMARK}){0,2}(?:の?別冊)?\\s?の?$`,
);
const WORD = /(?:日・)?[\p{sc=Han}ァ-ヶーA-Z]{1,40}$/u;
const ERA_YEAR = String.raw`(?:令和?|平成?|昭和?)(?:\d{1,2}|元)`;
const ACT_NUMBER = new RegExp(String.raw`${ERA_YEAR}年\p{sc=Han}{0,6}(?:法律|政令|省令)第?\d+号(?=(?:改正)?$)`, "u");
const AMENDING_YEAR = new RegExp(`${ERA_YEAR}年?$`);
// What stands before an amending law's 附則: 28年改正法, H28改正令, 平28法15, or its title with its number.
const BEFORE_SUPPLEMENT = new RegExp(
  String.raw`(?:(?:${ERA_YEAR}|(?<![\w.])[SHR]?\d{1,2})年?度?(?:税制)?改正(?:法|政?令|省令|規則?)|${ERA_YEAR}[法政省]\d{1,3}` +
    String.raw`|(?:[\p{sc=Han}]{2,20}の一部を改正する等?の?)(?:法律|[政省]令) ?\((${ERA_YEAR}年\p{sc=Han}{0,3}(?:法律|[政省]令)第?\d+号)\)) ?$`,
  "u",
);
const LAW_ENDING = /(?:法|令|規|規則|準則|法律|条約|協定|議定書|交換公文)$/;
const NO_LAW = /(?:[方手工製技療寸]法|定[額率]法|[原低時]価法|命令|[新正]規)$/;
const VAGUE =
  /^(?:[同本当旧新現]|改正[前後]?)?法?(?:[法令]|法律|[政省]令|規則?|準則|施行(?:令|規則)|条約|協定|(?:基本)?通達|基通)$/;
const HARMLESS_PREFIX =
  /(?:当該|現行|[上前]記|以下|根拠|参[照考]|条文|法令|一方|結果|場合|原則|別途|通常|[旧上中等他])$/;
// A long title runs back through its particles, as far as punctuation or the prose that leads up to it.
const NOT_IN_TITLE = [
  String.raw`[\s、。,「」『』()《》|・○①-⑳]|[はが]|[条項号](?!約)(?:の\d+)*(?:及び|並びに|の)?`,
  "規定する|掲げる|として|それぞれ|ものの|その他の|規定に基づく|受けるための",
  "に(?:おいて|ついて|より|よって|基づ(?:いて|き))(?:の|行う|準用する)?",
  String.raw`れ[るた]|から(?!の)|や(?=[\p{sc=Han}ァ-ヶ])|[額日前後時際]に(?![関係対伴基])(?=\p{sc=Han})`,
].join("|");
const BEFORE_TITLE = new RegExp(`^(?:.*(?:${NOT_IN_TITLE}))?(?:及び|又は|並びに|に係る|に基づく|の)?`, "su");
// Prose that runs into a name with no particle between: 場合法第104条, 承認後措置法令第39条の7.
const PROSE_BEFORE_NAME = /^(?:.*(?:場合|別途|一方|結果|通常|計算上|適用上|(?<!改正)後)|他)(?!法[令規]$)/;
const TITLE_GOES_ON = /(?:に関する|のための|に係る)$/;

let phrasalNames: string[] | undefined;

/** Reads the name that ends at `at` of width-folded text, looking no further back than `floor`. */
export function nameBefore(text: string, at: number, floor: number, meaning: Meaning): CitedName | undefined {
  const amending = text.startsWith("附則", at) && amendingLawBefore(text, at, floor);
  if (amending) return amending;
  let end = at;
  while (end > floor && at - end < 3 && " \n:(「|".includes(text.charAt(end - 1))) end--;
  if (!NAME_END.test(text.charAt(end - (text.charAt(end - 1) === "の" ? 2 : 1)))) return undefined;
  const from = Math.max(floor, end - LONGEST_NAME);
  const window = text.slice(from, end);
  const meant = (written: string): CitedName | undefined => meaning(written, end - written.length);
  const found = nameBeforeGap(window, meant) ?? nameAtEnd(window, meant);
  // Only the number of a clause is recognisable across a colon or a bracket.
  if (!found || (found.type === "law" && /[:(「|]/.test(text.slice(end, at)))) return undefined;
  return { ...found, start: from + found.start };
}

export function nameOfBook({ formal, abbr }: Book): CitedName {
  return { start: 0, type: "circular", name: formal, book: abbr, takesBareNumber: true };
}

/** The name keeps the statute that is amended, if that stands before it: 消法28年改正法. */
function amendingLawBefore(text: string, at: number, floor: number): CitedName | undefined {
  const from = Math.max(floor, at - LONGEST_NAME);
  const found = BEFORE_SUPPLEMENT.exec(text.slice(from, at));
  if (!found) return undefined;
  const before = text.slice(from, from + found.index).replace(/[ の]$/, "");
  const word = WORD.exec(before)?.[0] ?? "";
  const known = knownName(word);
  const statute = known?.type === "law" ? known : undefined;
  const start = from + (statute ? before.length - word.length + statute.start : found.index);
  return { start, type: "law", name: (statute?.name ?? "") + (found[1] ?? found[0].trim()), takesBareNumber: false };
}

type Meant = (written: string) => CitedName | undefined;

function nameBeforeGap(window: string, meant: Meant): CitedName | undefined {
  if (!/(?:[)」』の冊]|」通達)$/.test(window) || phrasalNameAt(window)) return undefined;
  // A note is a part of what was cited, and no remark on a name.
  if (/\(注\)$/.test(window)) return undefined;
  // The remark may be part of the name, as in 関係通達(法人税編)の.
  const ownRemark = /\)[」』]?の?$/.exec(window);
  const withRemark = ownRemark && window.slice(0, ownRemark.index + 1);
  const before = withRemark && phrasalNameAt(withRemark) ? withRemark : window.replace(GAP, "");
  const found = nameAtEnd(before, meant);
  if (!found) return undefined;
  // 関係通達(連結納税編) is another volume than those we know.
  const volume = /^\([^()]+編\)/.exec(window.slice(before.length))?.[0];
  return { ...found, takesBareNumber: false, ...(volume && { name: found.name + volume, book: undefined }) };
}

function phrasalNameAt(window: string): string | undefined {
  phrasalNames ??= [...names().keys()]
    .filter((name) => WORD.exec(name)?.[0] !== name)
    .sort((a, b) => b.length - a.length);
  return /[律則令法て達)]$/.test(window) ? phrasalNames.find((name) => window.endsWith(name)) : undefined;
}

function nameAtEnd(window: string, meant: Meant): CitedName | undefined {
  if (/号(?:改正)?$/.test(window.slice(-3))) return actByNumber(window);
  const written = phrasalNameAt(window) ?? WORD.exec(window.slice(-42))?.[0];
  if (!written) return undefined;
  const isTitleEnd = TITLE_GOES_ON.test(window.slice(-written.length - 4, -written.length)) && written === "省令";
  const found =
    knownName(written) ??
    basicBookNamed(written) ??
    (isTitleEnd ? undefined : (meant(written) ?? nameAfterProse(written, meant))) ??
    unknownName(window, written);
  if (!found) return undefined;
  const start = window.length - written.length + found.start;
  const former = /(?:旧|改正前の?|廃止前の?)$/.exec(window.slice(Math.max(0, start - 4), start))?.[0];
  // A former edition has other articles under the same numbers.
  if (former) return { ...found, start: start - former.length, name: former + found.name, book: undefined };
  return { ...found, start };
}

function nameAfterProse(written: string, meant: Meant): CitedName | undefined {
  const start = PROSE_BEFORE_NAME.exec(written)?.[0].length ?? 0;
  const rest = written.slice(start);
  if (start === 0 || !rest) return undefined;
  const found = knownName(rest) ?? meant(rest) ?? (VAGUE.test(rest) ? unknownName(rest, rest) : undefined);
  return found && { ...found, start: start + found.start };
}

/** An amending act goes by its number: 平成19年政令第82号附則第12条. */
function actByNumber(window: string): CitedName | undefined {
  const act = ACT_NUMBER.exec(window);
  return act ? { start: act.index, type: "law", name: act[0], takesBareNumber: false } : undefined;
}

function knownName(written: string): CitedName | undefined {
  for (let start = 0; start < written.length - 1; start++) {
    const entry = entryOf(written.slice(start));
    if (!entry) continue;
    if (entry.source_mcp_hint === "houki-nta") {
      const book = booksNamed(entry.abbr).length > 0 ? entry.abbr : undefined;
      return { start, type: "circular", name: entry.formal, book, takesBareNumber: true };
    }
    // 特別法人税法 is not 法人税法, and 関係法令 is not 法令.
    const prefix = written.slice(0, start);
    if (prefix === "" || prefix === "旧" || (written.length - start > 2 && HARMLESS_PREFIX.test(prefix)))
      return { start, type: "law", name: entry.formal, takesBareNumber: true };
  }
  return undefined;
}

/** People drop the 基本 of a basic circular: 法人税通達, 法通. */
function basicBookNamed(written: string): CitedName | undefined {
  const [book] = /通達?$/.test(written) ? lookUpBooks(written.replace(/通達$/, "基本通達").replace(/通$/, "基通")) : [];
  return book && nameOfBook(book);
}

/** By a name in the dictionary, or as an act's order in short: 所得税法令, 通則規則. */
export function entryOf(name: string): NameEntry | undefined {
  const known = names().get(name);
  if (known) return known.role === "alias" ? undefined : known.entry;
  const [, stem, order] = /^(.{2,}?)法?(?:施行)?(令|規則)$/.exec(name) ?? [];
  const act = stem && (names().get(`${stem}法`) ?? names().get(stem));
  return act && act.role !== "alias" ? names().get(`${act.entry.formal}施行${order}`)?.entry : undefined;
}

function unknownName(window: string, written: string): CitedName | undefined {
  const isLaw = LAW_ENDING.test(written) && !NO_LAW.test(written);
  if (!isLaw && !/(?:通達|基通)$/.test(written)) return undefined;
  const before = window.slice(0, -written.length);
  const endsTitle =
    (TITLE_GOES_ON.test(before) || /(?<![てそこ])の$/.test(before)) && /法律|措置法|[省政]令|条約|公文/.test(written);
  const year = /^年?改正/.test(written) ? AMENDING_YEAR.exec(before + written.charAt(0).replace("改", "")) : null;
  let name = written;
  if (endsTitle) name = window.replace(BEFORE_TITLE, "");
  else if (year) name = window.slice(year.index);
  const type = isLaw ? "law" : "circular";
  return { start: written.length - name.length, type, name, takesBareNumber: false, isVague: VAGUE.test(name) };
}
