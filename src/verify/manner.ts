import type { Quotation } from "./quotations.ts";

/** How a sentence presents the words in its brackets. */
export interface Manner {
  /** As the source's own words. Otherwise they may be a term or a title. */
  isVerbatim: boolean;
  /** As what a party to the case claimed. */
  isGivenAsClaim: boolean;
  /** The sentence says whose they are, so that even a few of them are no fact of the writer's. */
  isAttributed?: boolean;
}

interface Setting {
  /** It is a paragraph, an item or a cell of its own. */
  isSetApart: boolean;
  /** Its source follows it directly. */
  isSourced: boolean;
  hasSpeaker: boolean;
  /** No speaker is named, but a citation stands in its paragraph or heading. */
  isNearSource: boolean;
  /** One of the possible sources is a ruling, which judges and records claims. */
  hasSpeakers: boolean;
}

// What follows a quotation, once its neighbours in a list are passed over. と or 旨 makes the next verb its own.
const NEIGHBOURS = /^(?:[\s、・]|Ⓠ|など|等|及び|および|又は|または|や|と(?=Ⓠ)|かつ)*/;
const REPORTS =
  /^(?:と(?![はも]?(?:いう(?![。、\s]|$|規定|定め|文言|記載|取扱|要件|ことに|の[がは]Ⓜ|Ⓜ)|の(?!規定|定め|記載|文言|回答|判断|Ⓜ)|いい|呼|称|題|同|いった|いえ|言え|な[るり](?!ます?と)|は|も))|旨|こと[をが](?:定め|要件|規定|明)|[をが](?:要件|定め|規定|掲げ|挙げ|例示))/;
// Verbs whose subject is the writer or a client, whoever the sentence began with.
const OWN_THOUGHT =
  /^と[、\s]*(?:の|いう)?ご?(?:質問|相談|誤解|主張|考え[たてまるら]|思|判断|聞|尋|おっしゃ|言[わっい]|連絡|理解|整理|読[めむみ]|解釈[でしす]|記[載入](?:する|しておく|して(?:くだ|下)さ|すれば|すべ))/;
const RULES = /^(?:と|旨[をの]?)[、\s]*(?:の|いう|して、?)?(?:判断|判示|認定|説示|裁決|結論|主張|反論)/;
const DENIES =
  /^と(?:まで)?[はも][^。、]{0,12}(?:ない|ません|おらず)|^と(?:の|いう|する)[^。、]{1,6}は(?:ありません|な[いくし]|存在し)/;
const SUMMARISES = /^と(?:の|いう|いった)(?:趣旨|考え方|意味|イメージ|よう|内容)/;
const LAYS_DOWN = /^(?:と|旨[がの]?)[、\s]*(?:され|定め|規定|明[記示]|示され|解されて|取り扱)/;
const CLAIM_FOLLOWS =
  /^(?:と|旨[をの]?)[、\s]*(?:の|いう|する|して、?)?(?:(?:審査)?請求人ら?|原処分庁|納税者|課税庁|税務署)?[のはが]?(?:主張|反論)/;
const CLAIM_PRECEDES = /(?:主張(?:は|として|によれば|:)|(?:請求人ら?|原処分庁|納税者|課税庁)(?:側)?[は:])[、\s]*$/;

// The words themselves.
const SENTENCE = /。|(?:[うくすつぬむるただんとにをは]|(?<!につい)て|[なよし]い|こと|もの)$/;
const OFFICIAL_STYLE =
  /(?:ものとする|差し?支えない|をいう|に限る|とする|できる|しない|課さない|ならない|留意する|による|を含む)[。)]*$/;
const WRITERS_NOTE = /^[※⚠💡📌✅]|^[^。、]{1,10}[:：]|相談|(?:くだ|下)さい|ましょう/u;
// A scheme or a form goes by a long name that its statute need not use.
const NAME = /(?:特例|控除|制度|税制|非課税|(?:届出|申請|申告|明細|証明)書)(?:[(（][^()（）]*[)）])?$/;
const SHORTEST_SENTENCE = 8;
const SHORTEST_SOURCED = 15;
// 法法22④にいう「公正処理基準」 is a nickname.
const SHORTEST_DEFINED = 10;
const SHORTEST_LONG = 25;
const HAS_VERB = /\p{sc=Han}(?:[しっれけ]た|[すれけ]る|[らわさ]れ|[しれけた]ない|する)/u;
const INFLECTION = /^(?:[るてず]|た(?!め|だ)|られ|な(?:い|かっ)|ま[すせし])/;
const POLITE = /(?:です|ます|ません|ました|でしょう|たい|[かねよ?？])[。!！]?$/;

/** Statutes and circulars are in the plain style, and people write to each other in the polite one. */
export function isInWritersVoice(text: string): boolean {
  return POLITE.test(text) || WRITERS_NOTE.test(text);
}

/** Only borrowed words run on into the writer's verb: 「相当の理由があると認め」る, 「翌月十日までに」納付する. */
export function isWoven(text: string, rest: string): boolean {
  if (text.length < SHORTEST_SENTENCE) return false;
  return (/[ぁ-ん]$/.test(text) && INFLECTION.test(rest)) || (/[にを]$/.test(text) && /^\p{sc=Han}/u.test(rest));
}

/** Undefined where the words are the writer's own, a summary, or what the source is said not to say. */
export function mannerOf(quotation: Quotation, before: string, rest: string, setting: Setting): Manner | undefined {
  const { text, isBracketed } = quotation;
  const { isSetApart, isSourced, hasSpeaker, isNearSource, hasSpeakers } = setting;
  const after = rest.replace(NEIGHBOURS, "");
  const isRuled = hasSpeakers && RULES.test(after);
  if (DENIES.test(after) || SUMMARISES.test(after) || (OWN_THOUGHT.test(after) && !isRuled)) return undefined;
  if (/(?:いわゆる|要するに|つまり|要旨は|要約すると|言い換えると)[、\s]*$/.test(before)) return undefined;
  if (isSetApart && !isBracketed && !isSourced && WRITERS_NOTE.test(text)) return undefined;
  if (NAME.test(text) && !REPORTS.test(after) && !/Ⓜにいう$/.test(before)) return undefined;
  const isSentence = text.length >= SHORTEST_SENTENCE && SENTENCE.test(text);
  const isPhrase =
    text.length >= SHORTEST_LONG ||
    (text.length >= SHORTEST_SOURCED && (isSourced ? after.trim() === "" : HAS_VERB.test(text)));
  const isDefined = text.length >= SHORTEST_DEFINED && /Ⓜ(?:にいう|に規定する|に定める|所定の)[、\s]*$/.test(before);
  const isBorrowed = isWoven(text, rest);
  // With no speaker in sight, only the voice of a rule shows that some authority is being quoted.
  const isVerbatim = hasSpeaker
    ? isRuled || REPORTS.test(after) || isSentence || isPhrase || isDefined || isBorrowed
    : text.length >= SHORTEST_SENTENCE &&
      (isRuled ||
        LAYS_DOWN.test(after) ||
        (isNearSource && isBorrowed) ||
        (isNearSource && text.length >= SHORTEST_LONG && !isInWritersVoice(text)) ||
        (isSetApart && OFFICIAL_STYLE.test(text) && text.length >= SHORTEST_SOURCED));
  const isGivenAsClaim =
    CLAIM_FOLLOWS.test(after) || (CLAIM_PRECEDES.test(before) && !/^と[、\s]*(?:判|認定)/.test(after));
  return { isVerbatim, isGivenAsClaim, isAttributed: hasSpeaker };
}
