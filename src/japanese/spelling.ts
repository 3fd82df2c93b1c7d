import { eraYear } from "./era-spelling.ts";
import { inKanji, withCommas } from "./numerals.ts";
import { COMPOUND_VERBS, WRITINGS } from "./writings.ts";

/** A folded word as a run of slots, each with the ways that part of it may be written. */
export type Spelling = string[][];

// Native verb stems and their continuative okurigana, which official style omits inside compound nouns.
const OKURIGANA =
  "取り 扱い 積もり 積り 積み 貸し 倒れ 借り 入れ 払い 受け 引き 渡し 売り 買い 上げ 下げ 繰り 越し 延べ 戻し 申し 込み " +
  "届け 出し 差し 押さえ 押え 立ち 立て 退き 割り 当て 振り 替え 換え 切り 捨て 組み 合わせ 合せ 合い 付け 続き 消し 壊し " +
  "崩し 建て 掛け 請け 負い 打ち 据え 置き 備え 書き 読み 持ち 住み 乗り 雇い 回り 直し 増し 抜き 分け 返し 送り 止め " +
  "預け 預かり 預り 卸し 舞い 締め 揚げ 調べ 譲り 明け 埋め 盛り 植え 追い 添え 詰め 落とし 落し 控え 写し 向け 残り " +
  "継ぎ 決め 次ぎ 帰り 貼り 張り 呼び 聴き 聞き 吹き 移し 言い 問い 寄せ 引っ 売れ 切れ 渡り";
// After another kanji these also end Sino-Japanese words or stand as nouns: 社内預り金 is not 社内預金.
const NEVER_SECOND = "預残写控";
// These stems also join a plain noun with or without okurigana: 貸し家, 売り主, 掛け金.
const WITH_NOUN = /^[貸借売買掛雇届持][主手家地値先金書株場]$/;
const INFLECTING = new Map<string, string[]>();
for (const word of OKURIGANA.split(" ")) {
  const stem = word.charAt(0);
  INFLECTING.set(stem, [...(INFLECTING.get(stem) ?? []), word.slice(1)]);
}

const WRITINGS_BY_START = Map.groupBy(
  WRITINGS.flatMap((forms) => forms.map((form) => ({ form, forms }))),
  ({ form }) => form.charAt(0),
);
const COUNTERS = ["か", "カ", "ケ", "箇"];
export const KANJI = /[\u4e00-\u9fff々]/;
const NUMBER = /\d{1,3}(?:,\d{3})+(?!\d)|\d+/y;
const COUNTED = /^(?:[万億千]|[円年月日歳人割倍条項号]|分の|親等|週間|時間|平方|パーセント)/;
const NUMERALS = "〇一二三四五六七八九十百千";
const NO_NUMBER_BEFORE = `(?<![${NUMERALS}万億]|[${NUMERALS}]、(?=[${NUMERALS}]{3}、))`;
const KANJI_NUMBER = new RegExp(`^[${NUMERALS}]`);
const FOREIGN_V = /ヴ([アイエオ]?)/y;

/** The spellings of a folded word. The word as typed is always one of them, or contains one. */
export function spellingOf(word: string): Spelling {
  const slots: Spelling = [];
  for (let at = 0; at < word.length; ) {
    const [length, forms] = variantsAt(word, at) ?? [1, [word.charAt(at)]];
    const last = slots.at(-1);
    if (forms.length === 1 && last?.length === 1) last[0] += forms[0] as string;
    else slots.push(forms);
    at += length;
  }
  return slots;
}

/** Finds any of the spellings in folded text. A Latin word matches whole words only. */
export function spellingPattern(spelling: Spelling): string {
  const body = spelling
    .map((forms, slot) => {
      const whole = (form: string): string =>
        isNumber(forms) && KANJI_NUMBER.test(form)
          ? (slot === 0 ? NO_NUMBER_BEFORE : "") + form + (slot === spelling.length - 1 ? `(?![${NUMERALS}])` : "")
          : RegExp.escape(form);
      return `(?:${forms.map(whole).join("|")})`;
    })
    .join("");
  const before = /^[a-z]/.test(spelling[0]?.[0] ?? "") ? "(?<![a-z])" : "";
  const after = /[a-z]$/.test(spelling.at(-1)?.[0] ?? "") ? "(?![a-z])" : "";
  return before + body + after;
}

/** One form shared by all the spellings of a folded text, for comparing whole strings. */
export function plainSpelling(text: string): string {
  return plainForm(spellingOf(text));
}

export function plainForm(spelling: Spelling): string {
  return spelling.map((forms) => forms[0]).join("");
}

/** Every way to write a word. The count is the product of the slots' counts. */
export function writtenForms(spelling: Spelling): string[] {
  return spelling.reduce((starts, forms) => starts.flatMap((start) => forms.map((form) => start + form)));
}

type Variants = [length: number, forms: string[]];

function variantsAt(word: string, at: number): Variants | undefined {
  return (
    eraYear(word, at) ??
    otherWritings(word, at) ??
    compoundVerb(word, at) ??
    okurigana(word, at) ??
    counter(word, at) ??
    smallCount(word, at) ??
    digits(word, at) ??
    doubledConsonant(word, at) ??
    loanword(word, at)
  );
}

function otherWritings(word: string, at: number): Variants | undefined {
  let longest: Variants | undefined;
  for (const { form, forms } of WRITINGS_BY_START.get(word.charAt(at)) ?? []) {
    if (word.startsWith(form, at) && form.length > (longest?.[0] ?? 0)) longest = [form.length, forms];
  }
  return longest;
}

/** 買い替え and 買換え, 取りこわし and 取壊し. */
function compoundVerb(word: string, at: number): Variants | undefined {
  const stem = word.charAt(at);
  const endings = INFLECTING.get(stem);
  if (!endings) return undefined;
  const secondAt = at + 1 + (endings.find((ending) => word.startsWith(ending, at + 1))?.length ?? 0);
  for (const [firstStems, seconds] of COMPOUND_VERBS) {
    const typed = firstStems.includes(stem) && seconds.find((second) => word.startsWith(second, secondAt));
    if (!typed) continue;
    const secondEndings = INFLECTING.get(seconds[0] as string) ?? [];
    const stemEnd = secondAt + typed.length;
    const ending = KANJI.test(typed) && secondEndings.find((each) => word.startsWith(each, stemEnd));
    const end = stemEnd + (ending ? ending.length : 0);
    const written = seconds.flatMap((second) => {
      // At the end of the word the bare stem is a prefix of every other form.
      if (!KANJI.test(second) || end === word.length) return second;
      return [second, ...secondEndings.map((each) => second + each)];
    });
    return [end - at, ["", ...endings].flatMap((each) => written.map((second) => stem + each + second))];
  }
  return undefined;
}

/** How many characters of okurigana, from `at` on, finish a compound such as 取扱い whose stems end there. */
export function okuriganaAfter(text: string, at: number): number {
  const ending = INFLECTING.get(text.charAt(at - 1))?.find((each) => text.startsWith(each, at));
  const isCompound = ending && (INFLECTING.has(text.charAt(at - 2)) || followsOkurigana(text, at - 1));
  return isCompound ? ending.length : 0;
}

function okurigana(word: string, at: number): Variants | undefined {
  const stem = word.charAt(at);
  const endings = INFLECTING.get(stem);
  if (!endings) return undefined;
  const typed = endings.find((ending) => word.startsWith(ending, at + 1)) ?? "";
  const next = word.charAt(at + 1 + typed.length);
  const written = endings.map((ending) => stem + ending);
  if (INFLECTING.has(next) || WITH_NOUN.test(stem + next) || (followsStem(word, at) && !NEVER_SECOND.includes(stem))) {
    // At the end of the word the bare stem is a prefix of every other form.
    return [1 + typed.length, next === "" ? [stem] : [stem, ...written]];
  }
  // Elsewhere okurigana tells words apart, and only its length may vary: 預かり金, 預り金.
  return typed ? [1 + typed.length, written.filter((form) => form.at(-1) === typed.at(-1))] : undefined;
}

function followsStem(word: string, at: number): boolean {
  return KANJI.test(word.charAt(at - 1)) || followsOkurigana(word, at);
}

function followsOkurigana(word: string, at: number): boolean {
  return [2, 3].some((back) => INFLECTING.get(word.charAt(at - back))?.includes(word.slice(at - back + 1, at)));
}

function counter(word: string, at: number): Variants | undefined {
  if (!COUNTERS.includes(word.charAt(at)) || !/[月所年国]/.test(word.charAt(at + 1))) return undefined;
  // Without a number before it, か is a particle: ほか所得税.
  const isCounted = at === 0 ? word.length <= 4 : /[\d一二三四五六七八九十数何]/.test(word.charAt(at - 1));
  return isCounted ? [1, COUNTERS] : undefined;
}

/** 三か月 and 3か月. Elsewhere a kanji numeral is part of a word. */
function smallCount(word: string, at: number): Variants | undefined {
  const value = "一二三四五六七八九123456789".indexOf(word.charAt(at)) % 9;
  const standsAlone = value >= 0 && !/[\d十百]/.test(word.charAt(at - 1)) && counter(word, at + 1) !== undefined;
  return standsAlone ? [1, [String(value + 1), "一二三四五六七八九".charAt(value)]] : undefined;
}

function digits(word: string, at: number): Variants | undefined {
  NUMBER.lastIndex = at;
  const typed = NUMBER.exec(word)?.[0];
  if (!typed) return undefined;
  const plain = typed.replaceAll(",", "");
  const forms = plain.length > 3 && plain.length < 20 ? [plain, withCommas(plain)] : [typed];
  const after = word.slice(at + typed.length, at + typed.length + 8);
  const isCounted = COUNTED.test(after) || word.slice(Math.max(0, at - 2), at) === "分の";
  if (!isCounted || plain.length > 15 || plain.startsWith("0") || /[.,]/.test(word.charAt(at - 1)))
    return [typed.length, forms];
  // Statutes write 1,000万円 as 千万円, and in their tables 105,000円 as 一〇五、〇〇〇円.
  const byDigit = withCommas(plain).replace(
    /./g,
    (char) => "〇一二三四五六七八九".charAt(Number(char === "," ? -1 : char)) || "、",
  );
  const isAmount = after.startsWith("円") && plain.length > 3;
  const kanji = inKanji(Number(plain));
  return [
    typed.length,
    [...forms, kanji, ...(kanji.startsWith("千") ? [`一${kanji}`] : []), ...(isAmount ? [byDigit] : [])],
  ];
}

/** Older statutes have no small っ: 行つて, あつた. */
function doubledConsonant(word: string, at: number): Variants | undefined {
  const isDoubling = at > 0 && /^[っつ][てた]/.test(word.slice(at, at + 2));
  return isDoubling ? [1, ["っ", "つ"]] : undefined;
}

/**
 * Where a word begins or ends with a number, its spellings with that number in digits. An index can find those, but
 * cannot tell 千万円 from the end of 三千万円.
 */
export function withOuterNumbersInDigits(spelling: Spelling): Spelling | undefined {
  const isOuter = (forms: string[], slot: number): boolean =>
    (slot === 0 || slot === spelling.length - 1) && isNumber(forms);
  if (!spelling.some(isOuter)) return undefined;
  return spelling.map((forms, slot) =>
    isOuter(forms, slot) ? forms.filter((form) => !KANJI_NUMBER.test(form)) : forms,
  );
}

function isNumber(forms: string[]): boolean {
  return /^\d/.test(forms[0] ?? "") && KANJI_NUMBER.test(forms.at(-1) ?? "");
}

function loanword(word: string, at: number): Variants | undefined {
  FOREIGN_V.lastIndex = at;
  const v = FOREIGN_V.exec(word);
  if (v) return [v[0].length, ["バビブベボ".charAt(v[1] ? "アイウエオ".indexOf(v[1]) : 2), v[0]]];
  // JIS style drops the last long vowel of longer loanwords: コンピューター, コンピュータ.
  const endsLoanword = /(?:[ァ-ヴー]{3}|[ァ-ヴ]ー)[アカガサザタダナバパマヤャラワイリ]$/.test(
    word.slice(Math.max(0, at - 4), at),
  );
  if (!endsLoanword) return undefined;
  const next = word.charAt(at + 1);
  if (word.charAt(at) === "ー" && !/[ァ-ヴ]/.test(next)) return [1, next === "" ? [""] : ["", "ー"]];
  return undefined;
}
