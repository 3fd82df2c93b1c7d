import type { Span } from "../citations/lists.ts";
import { type Quotation, quotationsIn } from "./quotations.ts";

export interface Attribution<Cited> {
  quotation: Quotation;
  sources: Cited[];
  /** The text gives it as the source's own words. Otherwise it may be a term, a title or a summary. */
  isVerbatim: boolean;
  /** The text gives it as what a party to the case claimed. */
  isGivenAsClaim: boolean;
}

type Source = Span & { hasSpeakers?: boolean };

// The patterns here read width-folded text.

// What follows a quotation.
const SAYING =
  "定め|規定|記[載述さ]|明[記示]|説明|解説|案内|され|あ[りるっ]|なって|述べ|書[いか]|して[いお]|し、|示|い[うっ]て|要件|文言";
const REPORTS = new RegExp(
  String.raw`^\s*(?:(?:と|旨[をが]?)[、\s]*(?:の|いう)?(?:${SAYING})|こと[をが](?:定め|要件)|を要件)`,
);
const SUMMARISES = /^\s*と(?:の|いう|いった)(?:趣旨|考え方|意味|イメージ|よう)/;
const DISOWNS = new RegExp(
  [
    "^と(?:まで)?は[書定規記述さしい言][^。、]{0,8}(?:ない|ません|おらず)",
    "^と(?:の|いう|する)(?:記載|規定|定め|文言|もので|わけで)は(?:ありません|な[いくし])",
    "^と(?:の|いう)?ご?(?:質問|相談|誤解|主張|考え[たてまる]|思|判断|聞|尋)",
  ].join("|"),
);
// Of a ruling, 「…」と判断した reports its words. Of any other source, it is the writer's own judgment.
const RULES =
  /^\s*(?:など)?(?:と|旨[をの]?)[、\s]*(?:の|いう|して、?)?(?:判断|判示|認定|説示|裁決|結論|主張|反論|した|して)/;
const RULING_FOLLOWS = /^[^。「(]{0,20}(?:。? *[([〔【] *|[たる])$/;
const SPEAKERS_OF_RULING = /(?:[同本当]|この)裁決|(?:国税不服|当)?審判所|税務署/g;
const CLAIM_FOLLOWS =
  /^\s*(?:など)?(?:と|旨[をの]?)[、\s]*(?:の|いう|する|して、?)?(?:(?:審査)?請求人ら?|原処分庁|納税者|課税庁|税務署)?[のはが]?(?:主張|反論)/;
const CLAIM_PRECEDES = /(?:主張(?:は|として|によれば|:)|(?:請求人ら?|原処分庁|納税者|課税庁)(?:側)?[は:])[、\s]*$/;
// A single dash at the start of a line is a bullet, and begins something else.
const OPENS_SOURCE = String.raw`[([〔【]|--|(?<!\n *)-|(?=出典)`;
const SOURCE_FOLLOWS = new RegExp(
  String.raw`^[ 。]*(?:\n[ >\n]*)?(?:${OPENS_SOURCE}) *(?:(?:出典|根拠|参照|国税庁|HP)[: 「]*)*$`,
);
const SPEAKER_FOLLOWS = /^\s*と(?:いう|する|の|定める|定めた|規定する|している)(?:の[がは])?[、\s]*$/;
// 「…」と所基通36-30にある: the source stands between the quotation and its verb.
const SPEAKER_BETWEEN = /^\s*と[、\s]*(?:国税庁(?:HP)?の? ?)?$/;
const SAYS_SO = new RegExp(String.raw`^[\]」 ]*(?:[にで][はも]?|[はがも])[、\s]*(?:明確に|はっきり)?(?:${SAYING})`);
const DENIES = /^[^。、]{0,12}(?:ない|ません|おらず)/;

// What stands between a citation and a later quotation.
const ASIDES = /「[^「」]*」|《[^《》]*》|\((?:[^()]|\([^()]*\))*\)/g;
const SPEAKS = /^[\]」 ]*(?:[でに]?[はも]|によ[れる]|において|が)/;
const OTHER_SPEAKER =
  /(?:[当弊貴御同A-Z]社|社長|顧客|お客[様さ]ま?|担当者?|調査官|税務署|先方|規程|就業規則|契約書|議事録|判決|裁決|裁判所|最高裁|審判所|さん|氏)(?:から|より|で?は|には|が|の.{0,4}[:は]|:)[^、]{0,12}、?\s*$/;
const SENTENCE_END = /。|\n(?=[ >]*(?:\n|[-・●■#|]|\d+[.)]|[^\s:。、「]{1,12}:))/;
const ANNOUNCES = /(?:次|以下|下記|こう)[^。]{0,30}$|:\s*$/;
const REFERS_BACK =
  /^[\s>-]*(?:同(?:通達|項|ページ|解説)|この(?:通達|項|規定|ページ)|そこ[でに]|(?:原文|本文|引用|条文):)/;
const LISTED_WITH = /^[ \]]*(?:[、,・(]|及び|および|と|や|又は)?[ ]*$/;

const ONLY_TITLE = /^(?:[\s:、][^。]*|[」』”"〟〞’]?)$/;
const ENDS_AS_SENTENCE = /。|(?:[うくすつぬむるいただん]|こと|もの)$/;
// In characters: between a speaker and its quotation, without asides and with them.
const REACH = 200;
const REACH_WITH_ASIDES = 1_000;
const LOOK_AHEAD = 30;
const LOOK_BEHIND = 40;
const LONGEST_LIST_GAP = 100;
const SHORTEST_SOURCED = 15;
const SHORTEST_SENTENCE = 8;
const MOST_SPEAKERS = 5;
const MOST_SOURCES = 12;

/**
 * The quotations that are attributed to a citation: to the source named right after, or else to the one that speaks
 * in the same sentence. `text` is width-folded and `citations` are in order.
 */
export function attributions<Cited extends Source>(text: string, citations: Cited[]): Attribution<Cited>[] {
  const { quotations, outside } = apart(text, quotationsIn(text), citations);
  // A citation that closes one quotation does not open the next.
  const taken = new Set<Cited>();
  let next = 0;
  return quotations.flatMap((quotation) => {
    while ((outside[next]?.start ?? text.length) < quotation.end && next < outside.length) next++;
    const after = text.slice(quotation.end, quotation.end + LOOK_AHEAD);
    const isRuled = RULES.test(after);
    if (DISOWNS.test(after) && !isRuled) return [];
    const gap = after.slice(0, (outside[next]?.start ?? Number.POSITIVE_INFINITY) - quotation.end);
    const isNear = gap.length < after.length;
    const isSaid = isNear && SPEAKER_BETWEEN.test(gap) && saysSo(text, listFrom(text, outside, next, 1));
    const isOfRuling = isRuled && outside[next]?.hasSpeakers === true && RULING_FOLLOWS.test(gap);
    const isSourced = isSaid || (isNear && (isOfRuling || SOURCE_FOLLOWS.test(gap) || SPEAKER_FOLLOWS.test(gap)));
    const speaker = isSourced ? next : speakerBefore(text, outside, next - 1, quotation);
    if (speaker === undefined || (!isSourced && taken.has(outside[speaker] as Cited))) return [];
    const sources = listFrom(text, outside, speaker, isSourced ? 1 : -1);
    const hasSpeakers = sources.some((source) => source.hasSpeakers);
    if (DISOWNS.test(after) && !hasSpeakers) return [];
    if (isSourced) for (const source of sources) taken.add(source);
    const lead = text.slice(Math.max(0, quotation.start - LOOK_BEHIND), quotation.start);
    const isClaimed =
      isSaid ||
      (isRuled && hasSpeakers) ||
      REPORTS.test(after) ||
      (isSourced && quotation.text.length >= SHORTEST_SOURCED);
    const isSentence = quotation.text.length >= SHORTEST_SENTENCE && ENDS_AS_SENTENCE.test(quotation.text);
    const isIntroduced = quotation.isBracketed || isSourced || ANNOUNCES.test(lead.replace(/[。\s]+$/, ""));
    const isVerbatim =
      (isClaimed || (isSentence && isIntroduced)) && !SUMMARISES.test(after) && !lead.endsWith("いわゆる");
    const isGivenAsClaim =
      CLAIM_FOLLOWS.test(after) || (CLAIM_PRECEDES.test(lead) && !/^\s*と[、\s]*(?:判|認定)/.test(after));
    return [{ quotation, sources, isVerbatim, isGivenAsClaim }];
  });
}

function saysSo(text: string, sources: Span[]): boolean {
  const end = sources.at(-1)?.end ?? 0;
  const rest = text.slice(end, end + LONGEST_LIST_GAP).replace(ASIDES, "");
  return SAYS_SO.test(rest) && !DENIES.test(rest);
}

/** Brackets round a citation and its title name a document and quote nothing; what a true quotation cites is its own. */
function apart<Cited extends Span>(
  text: string,
  all: Quotation[],
  citations: Cited[],
): { quotations: Quotation[]; outside: Cited[] } {
  const naming = new Set<Quotation>();
  let at = 0;
  const outside = citations.filter(({ start, end }) => {
    while ((all[at]?.end ?? Number.POSITIVE_INFINITY) < end) at++;
    const quotation = all[at];
    if (!quotation || quotation.start >= end) return true;
    const isFirst = start - quotation.start <= 2;
    if (isFirst && ONLY_TITLE.test(text.slice(end, quotation.end).replace(ASIDES, ""))) naming.add(quotation);
    return naming.has(quotation);
  });
  return { quotations: all.filter((quotation) => !naming.has(quotation)), outside };
}

/** In 法基通9-2-32は、法第34条の給与について「…」 the clause speaks, though the statute is nearer. */
function speakerBefore(text: string, citations: Source[], last: number, quotation: Quotation): number | undefined {
  let nearest: number | undefined;
  for (let at = last; at >= 0 && at > last - MOST_SPEAKERS; at--) {
    const { end, hasSpeakers } = citations[at] as Source;
    if (quotation.start - end > REACH_WITH_ASIDES) break;
    const between = text.slice(end, quotation.start).replace(ASIDES, "");
    if (between.length > REACH || !leadsTo(hasSpeakers ? between.replace(SPEAKERS_OF_RULING, "同項") : between)) break;
    if (SPEAKS.test(between) || (hasSpeakers && nearest === undefined)) return at;
    nearest ??= at;
  }
  return nearest;
}

function leadsTo(between: string): boolean {
  if (OTHER_SPEAKER.test(between)) return false;
  const [sentence = "", ...rest] = between.split(SENTENCE_END);
  const later = rest.filter((part) => /[^\s>]/.test(part));
  if (later.length > 1) return false;
  const [following] = later;
  const isOpen = !between.includes("。") || ANNOUNCES.test(sentence);
  if (following === undefined) return isOpen;
  // An indented bullet belongs to the line above it.
  const isItem = /^[\s>]*[-・] ?$/.test(following) && (ANNOUNCES.test(sentence) || /^\n* /.test(following));
  return REFERS_BACK.test(following) || (isOpen && isItem);
}

/** A citation with those that are listed together with it. */
function listFrom<Cited extends Span>(text: string, citations: Cited[], from: number, step: 1 | -1): Cited[] {
  const list = [citations[from] as Cited];
  for (let at = from + step; citations[at] && list.length < MOST_SOURCES; at += step) {
    const [left, right] = [citations[Math.min(at, at - step)], citations[Math.max(at, at - step)]] as [Cited, Cited];
    const gap = text.slice(left.end, Math.max(left.end, Math.min(right.start, left.end + LONGEST_LIST_GAP)));
    if (!LISTED_WITH.test(gap.replace(ASIDES, ""))) break;
    list.push(citations[at] as Cited);
  }
  return list;
}
