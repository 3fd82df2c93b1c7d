import type { Span } from "../citations/lists.ts";
import type { Verdict } from "../library/verdict.ts";
import { DAY } from "./dates.ts";
import { ADDRESS_REST } from "./mentions.ts";

// The authorities that a memo leans on and that we do not hold. Each is reported, so that none passes for checked.

export interface OutsideAuthority extends Span {
  verdict: Omit<Verdict, "citation">;
}

const COURT = String.raw`(?:最高裁(?:判所)?(?:第[一二三1-3]小法廷|大法廷)?|\p{sc=Han}{2,4}(?:[地高]裁|(?:地方|高等)裁判所)(?:\p{sc=Han}{1,4}支部)?|最[大一二三]?小?[判決](?= ?[(令平昭RHS\d])|\p{sc=Han}{2,3}[地高][判決](?= ?[(令平昭RHS\d]))`;
const ISSUE = String.raw`[」』]?[ ,、・(]{0,2}(?:No\.? ?|第|Vol\.? ?)?\d[\d-]*(?:[巻号頁年月]\d*)*`;

const SORTS: [pattern: string, what: string][] = [
  [
    String.raw`(?:${DAY}[の ]?)?${COURT}(?:[ の(・]?${DAY})?(?: ?(?:判決|決定))?|${DAY} ?判決|(?:平成|令和|昭和)(?:\d{1,2}|元)年? ?\(行[ウコヒツ]\) ?第?\d+号`,
    "裁判所の判決",
  ],
  [
    String.raw`(?:民集|刑集|集民|行集|訟月|訟務月報|税資|税務訴訟資料|判時|判例時報|判タ|判例タイムズ)${ISSUE}|(?:TAINS|LEX/DB)[ :コード]{0,5}[\w-]*`,
    "判例集や判例データベース",
  ],
  [String.raw`(?:日[・\p{sc=Han}ァ-ヶー]{1,8}|OECD ?モデル)(?:租税)?(?:条約|協定)`, "条約"],
  [String.raw`内国歳入法典?|\bIRC\b|\p{sc=Han}{1,8}[都道府県市区町村]税条例`, "外国の法令や条例"],
  [
    `(?:(?:週刊)?税務通信|T ?& ?A ?[Mm]aster|税務弘報|税経通信|国税速報|税務事例(?:研究)?|月刊税理|税のしるべ|税大(?:論叢|ジャーナル)|ジュリスト|旬刊経理情報|税務研究|税務QA|税研)(?:${ISSUE})?|[『「]税理[』」]`,
    "雑誌",
  ],
  [
    String.raw`『[^『』\n]{2,40}』(?=[ ]?(?:\(?第?\d+(?:訂)?版|\([^()]{0,30}(?:\d{4}|堂|閣|社|会)|\d+[頁ペ]|p\.))|[\p{sc=Han}]{0,12}(?:逐条解説|コンメンタール|改正税法のすべて)|金子宏`,
    "書籍",
  ],
  [
    String.raw`(?:企業会計基準(?:適用指針)?|実務対応報告|IFRS|IAS) ?第?\d+号?|企業会計原則|[\p{sc=Han}]{2,10}に関する会計基準`,
    "会計基準",
  ],
  [
    String.raw`税制改正の?(?:大綱|の解説)|(?:OECD|BEPS)[^。、\s]{0,12}(?:ガイドライン|報告書|コメンタリー)|(?:財務省|総務省|厚生労働省|経済産業省|中小企業庁|金融庁)の?[^。、\s]{0,12}(?:通知|告示|ガイドライン|資料|解説|Q&A|FAQ|ガイドブック)|国税庁告示|(?:パンフレット|リーフレット|手引き?)(?=[「『])|[「『][^「」『』\n]{2,40}(?:の手引き?|のしかた)[」』]`,
    "官庁の資料",
  ],
  [`https?://${ADDRESS_REST}`, "ほかのサイトのページ"],
];

const PATTERNS = SORTS.map(([pattern, what]) => [new RegExp(pattern, "gu"), what] as const);
const QUESTION = /(?:Q ?& ?A|FAQ|一問一答)(?:[」』 の]|\([^()]{1,30}\)){0,3}問 ?\d+(?:-\d+)?/g;
const UNNAMED =
  /(質疑応答事例|文書回答事例|事務運営指針|タックスアンサー|通達|裁決|判例|裁判例)(?:事?例)?(?=でも|では|によ[れる]|において|にも|[がも]あ[るり]|上[、は]|\()/g;

/** Where a width-folded text cites a judgment, a treaty, a journal, a book or another office's paper. */
export function outsideAuthoritiesIn(text: string, named: string): OutsideAuthority[] {
  const outside = PATTERNS.flatMap(([pattern, what]) =>
    Array.from(
      text.matchAll(pattern),
      ({ 0: written, index: start }): OutsideAuthority => ({
        start,
        end: start + written.length,
        verdict: unheld(what),
      }),
    ),
  );
  const questions = Array.from(text.matchAll(QUESTION), ({ 0: written, index: start }) => ({
    start,
    end: start + written.length,
    verdict: {
      status: "out_of_scope",
      note: "収録していないQ&A集か、どのQ&A集か分からないため、確かめられません",
    } as const,
  }));
  return [...outside, ...questions, ...unnamedAuthoritiesIn(text, named)];
}

/** Where a text leans on a sort of authority and never says which one. `named` has the labels of those that it does cite. */
function unnamedAuthoritiesIn(text: string, named: string): OutsideAuthority[] {
  const verdict = { status: "out_of_scope", note: "どの文書か書かれていないため、確かめられません" } as const;
  return [...text.matchAll(UNNAMED)].flatMap(({ 0: written, 1: sort = "", index: start }) =>
    named.includes(sort) ? [] : { start, end: start + written.length, verdict },
  );
}

function unheld(what: string): OutsideAuthority["verdict"] {
  return { status: "out_of_scope", note: `${what}は収録していないため、確かめられません` };
}
