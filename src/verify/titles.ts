import { matchAt, type Span } from "../citations/lists.ts";
import { fold } from "../japanese/fold.ts";
import { plainSpelling } from "../japanese/spelling.ts";
import { expansionsIn } from "../japanese/thesaurus.ts";
import type { KindName } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { type DocumentRow, documentsOf } from "../store/documents.ts";
import type { Store } from "../store/store.ts";
import { sumOf } from "../support/arrays.ts";
import { changesNumber, comparable, copiedShare, isNearCopy, piecesOf, standsIn } from "./quotation-match.ts";
import type { CitedText } from "./texts.ts";

/** Words that a draft sets beside a citation. */
export interface GivenTitle extends Span {
  text: string;
  /** `title` is in a title's brackets. A `label` may describe the document freely, and a `remark` say anything. */
  form: "title" | "label" | "remark";
}

const IN_TITLE_BRACKETS =
  / ?(?:「((?:[^「」\n]|「[^「」\n]{1,60}」){2,150})」|『([^『』\n]{2,150})』|[《≪]([^《》≪≫\n]{2,150})[》≫]|\(\(([^\n]{2,150}?)\)\))/y;
const IN_PARENTHESES = / ?\(((?:[^()\n]|\([^()\n]{1,40}\)){3,100})\)/y;
const AFTER_SPACE = / ((?:[^\s。、|「」()[\]:]|\([^()\n:]{1,40}\)){4,80})(?= *(?:$|[\n」』\]|)]|\(?https?:))/y;
const AFTER_MARK = / *[|:] *([^\n。|]{8,100}?)(?= *(?:$|[\n|]))/y;
const IS_QUOTATION = /。|(?:[うくすつぬむるただ]|[なよ]い|こと|もの)$/;
const IS_REMARK =
  /以下|参照|改正|抜粋|抄|筆者|下線|現行|当時|時点|現在|[前後上下別]掲|[前後]述|原則|例外|本文|ただし|注\d?$|準用|適用$|要旨|確認|いわゆる|\d{4}|\d[年.]\d|[。、=]|[はをが]|(?:[るすたい]|場合)$|https?:/;
// Words that any title could have.
const EMPTY_WORDS =
  /について|に関する|における|場合|取扱い?|要件|適用|概要|あらまし|判定|範囲|意義|基準|規定|制度|特例|関係|ルール|等|国税庁|タックスアンサー|質疑応答事例|文書回答事例|法令解釈|通達|こちら|リンク|ページ|サイト|出典|参考|詳細|原文|(?:所得|法人|消費|相続|贈与)税法?/g;

const WORD = /[\p{sc=Han}ァ-ヶーa-z]{2,}/gu;

const LEAST_OF_TITLE = 0.5;
const LEAST_OF_TEXT = { title: 0.75, label: 0.5, remark: 0 };
const LEAST_OF_NICKNAME = 0.3;
const SHORTEST_DISTINCT_TITLE = 7;
const LEAST_OF_WHOLE_TITLE = 0.7;
const NEAREST = 3;

/** The title that follows a citation, if one does. */
export function titleAt(text: string, at: number): GivenTitle | undefined {
  const found = (pattern: RegExp, form: GivenTitle["form"]): GivenTitle | undefined => {
    const match = matchAt(pattern, text, at);
    return match ? { start: at, end: at + match[0].length, text: match.slice(1).join(""), form } : undefined;
  };
  const bracketed = found(IN_TITLE_BRACKETS, "title");
  if (bracketed) {
    const isQuoted =
      text.charAt(bracketed.end - 1) === "」" &&
      (IS_QUOTATION.test(bracketed.text) || /^と[さ定規あ]/.test(text.slice(bracketed.end, bracketed.end + 2)));
    return isQuoted ? undefined : bracketed;
  }
  const label = found(IN_PARENTHESES, "label") ?? found(AFTER_SPACE, "label");
  if (label) return IS_REMARK.test(label.text) ? { ...label, form: "remark" } : label;
  return found(AFTER_MARK, "remark");
}

/** Whether words name or fairly describe a document. Another document's own title never does. */
export function isFairTitle(
  store: Store,
  { text, form }: Pick<GivenTitle, "text" | "form">,
  source: CitedText,
): boolean {
  const [given, own] = [titleKey(text), titleKey(source.content.title)];
  const isTitled = (form !== "remark" || given.length >= SHORTEST_DISTINCT_TITLE) && !kindNamed(source.kind).hasBooks;
  // Beside a clause or an article, words in brackets may as well be one of its terms.
  if (isTitled && !own.includes(given) && titlesOf(store, source.kind).has(given)) return false;
  if (own.includes(given) || source.whole.includes(comparable(text))) return true;
  if (ownersOfTitle(store, text, source).length > 0) return false;
  const words = plainSpelling(fold(text));
  // An everyday word is as good as the Agency's term for it.
  const translated = expansionsIn(words).filter(({ terms }) =>
    terms.some((term) => source.whole.includes(comparable(term))),
  );
  const rest = translated.reduce((all, { word }) => all.replaceAll(word, " "), words).replace(EMPTY_WORDS, " ");
  const pairs = pairsIn(rest);
  const byWord = (rest.match(WORD) ?? []).map(pairsIn);
  const shareOf = (some: string[], within: string): number =>
    some.filter((pair) => within.includes(pair)).length / some.length;
  // Counted by pairs, one long stock phrase could carry a title, and counted by words, one short one.
  const shareIn = (within: string): number =>
    Math.min(shareOf(pairs, within), sumOf(byWord, (own) => shareOf(own, within)) / byWord.length);
  const headings = titleKey([source.content.title, ...(source.content.place ?? [])].join(""));
  // A label is often the trade's nickname for a provision, which only echoes its words: 事前確定届出給与.
  const isNickname =
    form === "label" &&
    /^[^ぁ-ん]{1,8}$/.test(text) &&
    (pairs.length < 3 || shareIn(source.whole) >= LEAST_OF_NICKNAME);
  return (
    pairs.length < 2 ||
    isNickname ||
    shareIn(headings) >= LEAST_OF_TITLE ||
    shareIn(headings + source.whole) >= LEAST_OF_TEXT[form]
  );
}

/** Whether what stands where a title would is a passage of the text with a slip in it: 7-8-4「80万円に満たない場合」. */
export function misquotes(words: string, { whole, content }: CitedText): boolean {
  const pieces = piecesOf(words);
  if (standsIn(pieces, whole)) return false;
  const isOfTitle = copiedShare(pieces, comparable(content.title)) >= LEAST_OF_TITLE;
  return changesNumber(pieces, whole, true) || (!isOfTitle && isNearCopy(pieces, whole));
}

/** The other documents of a kind that have exactly this title. */
export function ownersOfTitle(store: Store, title: string, { kind }: CitedText): DocumentRow[] {
  const key = titleKey(title);
  return key.length < SHORTEST_DISTINCT_TITLE ? [] : (titlesOf(store, kind).get(key) ?? []);
}

/** The documents that a title names. It may drop words, but one that adds or changes any is another document's. */
export function documentsTitled(store: Store, kind: KindName, title: string, mayBeShort: boolean): DocumentRow[] {
  const titles = titlesOf(store, kind);
  const key = titleKey(title);
  return (
    titles.get(key) ??
    (mayBeShort ? [...titles] : []).flatMap(([whole, rows]) => (isShortFor(title, key, whole) ? rows : []))
  );
}

export function isShortFor(title: string, key: string, whole: string): boolean {
  if (key.length < whole.length * (/[…・]{2}|…/.test(title) ? 0.3 : LEAST_OF_WHOLE_TITLE))
    return key.length >= 16 && whole.includes(key);
  let at = 0;
  return (
    key.length <= whole.length &&
    [...key].every((char) => {
      at = whole.indexOf(char, at) + 1;
      return at > 0;
    })
  );
}

export function nearestTitled(store: Store, kind: KindName, title: string): DocumentRow[] {
  const pairs = pairsIn(titleKey(title));
  const scored = [...titlesOf(store, kind)].map(([key, [row]]) => ({
    row: row as DocumentRow,
    shared: pairs.filter((pair) => key.includes(pair)).length / (pairs.length + key.length),
  }));
  return scored
    .filter(({ shared }) => shared > 0.15)
    .sort((a, b) => b.shared - a.shared)
    .slice(0, NEAREST)
    .map(({ row }) => row);
}

/** A title's words, without the kana, marks and endings that people vary. A negation is a word. */
export function titleKey(title: string): string {
  return plainSpelling(fold(title))
    .replace(/\((?:照会|事務運営指針|法令解釈通達|通知|情報)\)/g, "")
    .replace(/ない|なかっ/g, "不")
    .replace(/[^\p{sc=Han}ァ-ヶーa-z\d]|等/gu, "");
}

function titlesOf(store: Store, kind: KindName): Map<string, DocumentRow[]> {
  return store.memo(`titles of ${kind}`, () => Map.groupBy(documentsOf(store, kind), ({ title }) => titleKey(title)));
}

function pairsIn(words: string): string[] {
  const runs = words.match(WORD) ?? [];
  return runs.flatMap((run) => Array.from(run.slice(1), (_, at) => run.slice(at, at + 2)));
}
