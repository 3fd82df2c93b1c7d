import taxAnswer from "../sources/nta/tax-answer.kind.ts";
import type { DocumentCitation } from "./documents.ts";
import { matchAt, nextInList } from "./lists.ts";

const NUMBER_END = String.raw`(?:-\d{1,2})?(?![\d月円件]|年(?![末金])|[-.]\d|,\d{3}(?!\d))`;
const NUMBER = new RegExp(String.raw`\d{4}${NUMBER_END}`, "y");
// After the full name and No., a number of the wrong length is still a citation, and a checker must see it.
const ANY_NUMBER = new RegExp(String.raw`\d{1,6}${NUMBER_END}`, "y");
const LISTED_NUMBER = new RegExp(String.raw`${NUMBER.source}(?=[、,・~\n「()。]|$|及び|および|参照|[をにでも])`, "y");
const FULL_NAME = /タックスアンサー(?:\([^()]{1,20}\))?[」』]?[\sの:「『(|]{0,4}(?:(no|№|コード|番号|#)[.:]? ?|第)?$/i;
const NUMBER_SIGN = /(?:(?<![a-z])no\.?|№) ?$/i;
// Invoices, orders and accounts have a No. too.
const NUMBERED_THING =
  /(?:[書票証号座]|注文|契約|案件|会員|顧客|invoice|order)[ の:(*]{0,3}$|[\p{sc=Han}ァ-ヶーa-z] ?$/iu;
const THING_FOLLOWS = / ?の(?:伝票|請求書|領収[書証]|見積書?|納品書|注文|案件|仕訳)(?=[をがはにも、。]|$)/y;
const INTRODUCTION = /(?:国税庁|[上前下後]記|参[照考]|出典|根拠|関連|詳細|同|\bTA|HP|サイト|ページ) ?$/;

/** The list of tax answers that begins at `at`. Among themselves they are called コード1120, or listed by number. */
export function taxAnswersAt(text: string, at: number, floor: number, inTaxAnswer = false): DocumentCitation[] {
  let number = matchAt(NUMBER, text, at)?.[0];
  if (!number && !/[o.№] ?$/i.test(text.slice(Math.max(0, at - 2), at))) return [];
  const before = text.slice(Math.max(floor, at - 40), at);
  const fullName = before.includes("タックスアンサー") ? FULL_NAME.exec(before) : null;
  if (fullName?.[1]) number = matchAt(ANY_NUMBER, text, at)?.[0];
  if (!number) return [];
  const prefix = fullName?.[0] ?? numberSignIn(before) ?? (inTaxAnswer ? /コード ?$/.exec(before)?.[0] : undefined);
  const after = text.slice(at + number.length, at + number.length + 2);
  const isListed = inTaxAnswer && (at === 0 || /\n・?$/.test(before)) && /^ ?[^\s\d|]/.test(after);
  if (prefix === undefined && !isListed) return [];
  if (!fullName && matchAt(THING_FOLLOWS, text, at + number.length)) return [];
  const list: DocumentCitation[] = [];
  for (let start = at - (prefix?.length ?? 0), end = at; number; number = matchAt(LISTED_NUMBER, text, start)?.[0]) {
    end += number.length;
    list.push({ type: "document", kind: taxAnswer.name, docId: number, start, end });
    const next = nextInList(text, end);
    if (!next) break;
    start = end = next.start;
  }
  return list;
}

function numberSignIn(before: string): string | undefined {
  const sign = NUMBER_SIGN.exec(before.slice(-5))?.[0];
  if (!sign) return undefined;
  const lead = before.slice(0, -sign.length).slice(-12);
  return INTRODUCTION.test(lead) || !NUMBERED_THING.test(lead) ? sign : undefined;
}
