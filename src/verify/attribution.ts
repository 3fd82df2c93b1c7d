import type { Span } from "../citations/lists.ts";
import { firstIndexWhere } from "../support/bisect.ts";
import { isInWritersVoice, isWoven, type Manner, mannerOf } from "./manner.ts";
import { type Quotation, quotationsIn, quotationsWithin } from "./quotations.ts";
import { CITED, FOOTNOTE, QUOTED, Skeleton } from "./skeleton.ts";

export interface Attribution<Cited> extends Manner {
  quotation: Quotation;
  /** The words are one of these sources'. None if the text presents them as an authority's and does not say whose. */
  sources: Cited[];
  /** The sentence names no source, and these are only the ones that stand near it. */
  isGuessed: boolean;
}

/** What attribution needs to know of a citation. */
export interface Source extends Span {
  /** The words by which a text may refer back to it, such as 通達 or 裁決. */
  calledBy?: string;
  /** Parties claim in it, and a tribunal finds. */
  hasSpeakers?: boolean;
}

// The patterns read a Skeleton, in which Ⓜ is a citation and Ⓠ a quotation.

const ASIDE = /\((?:[^()]|\([^()]*\)){0,200}\)/g;
// A noun phrase and the particle that makes it the one who speaks, or the place where the words stand.
const PHRASE =
  /(Ⓜ(?:[ ,、・]*(?:及び|および|並びに|と|や|又は)? ?Ⓜ){0,11}|そこ|ここ|[\p{sc=Han}ァ-ヶーA-Z&\d]{1,20}(?:さん|さま)?)(?:(?<=Ⓜ)[\d第の -]{1,8}|(?<=Ⓜ)[^「」ⓂⓆ。[\]]{1,80}(?=[」\]]))?[\]」】 ]*(?:の[^Ⓜ、はが]{1,8}?)?(?:(によ[れる]|において|[にで]?[はも]|が|上|から|より(?![、Ⓠ])|:)|(?:[ので]|のいう|に(?:いう|定める|規定する|掲げる|ある)?)(?=[、\s]*(?:Ⓠ|次|以下)))/gu;
const CALLED = /(通達|基通|条文?|[項号]|法律?|施行令|施行規則|裁決例?|審判所|事例|回答|Q&A|FAQ|アンサー|指針|要領)$/;
const POINTS_BACK = /^(?:そこ|ここ|国税庁|原文|引用|注書?|規定|解説|同?ページ)$/;
const PAPER = /(?:[書録票簿欄]|規[則程約]|約款|定款|契約|特約|メール|資料|摘要|メモ|記事)(?:第?\d+[条項])*$/;
const PERSON = /(?:[社長官氏様者人署先客士局所私父母夫妻側員方輩]|さん|さま)$/;
const PARTY = /請求人|原処分庁|納税者|課税庁|税務署/;

// A source that follows its quotation: in brackets, on a line of its own, or as the subject of the verb.
const SOURCE_IN_BRACKETS = /[([〔【](?:[^()Ⓠ。]|\([^()]{0,40}\)){0,60}?Ⓜ(?:[^()Ⓠ\]〕】]|\([^()]{0,200}\)){0,100}/g;
const SOURCE_BELOW =
  /^[ 。]*(?:\n[ >\n]*)?(?:--|(?<!\n *)-|(?<=> *)-|[(〔【](?=[^\n]*[)〕】] *$)|(?:- )?(?:出典|出所|引用元))[^\nⓆ。]{0,40}?Ⓜ[^\nⓆ]*/m;
const SOURCE_IS_SUBJECT =
  /^\s*(?:と|旨を?)[、\s]*(?:国税庁(?:HP)?の? ?)?Ⓜ[^Ⓠ、]{0,20}?(?:[にで][はも]?|[はがも])(?<!で(?=あ))[、\s]*(?:明確に|はっきり)?(?:定め|規定|記|明[記示]|説明|解説|案内|あ[りるっ]|述べ|書[いか]|示|[しさ][てれ])(?![^、]{0,12}(?:ない|ません|おらず))/;
const SOURCE_IS_MODIFIED =
  /^\s*(?:と|旨[をの]?)[^Ⓠ、Ⓜ]{0,10}(?:[うるたの]|の[はが])[、\s]*(?:国税庁の?|国税不服審判所 ?)?Ⓜ(?:[ 、・]*(?:及び|と)?Ⓜ)*/;
// A source with no word between it and its quotation, as in notes and in rows of a spreadsheet or a PDF's table.
const SOURCE_JUST_BEFORE = /Ⓜ(?:\([^()]{0,100}\))?(?:[ \t→|]{0,12}Ⓠ|"?,"?Ⓠ[^,、\n]{0,12}(?:[,\n]|$))/;
const SOURCE_JUST_AFTER = /^(?:[ \t]{0,12}|"?,"?)Ⓜ(?=[ "]{0,12}(?:[,\t\n]|$))(?![ \t",]*Ⓠ)/;

const STANDS_ALONE = /^[\s>|]*(?:[-・]|\d{1,2}[.)]|(?:原文|本文|引用|条文|抜粋)[^:Ⓠ]{0,6}:)?[\s>]*$/;
const ANNOUNCES = /(?:次|以下|下記|こう)[^。]{0,30}。?\s*$|:\s*$/;
const ONLY_CITATION = /^[\s#■●◆【>\d.)-]*(?:[^\n。Ⓠ]{0,12}[: ])?Ⓜ[^。Ⓠ]{0,40}$/;
const LIST_ENDS = /(?:Ⓜ[ ,、・]*(?:及び|および|並びに|と|や|又は)? ?)*Ⓜ$/;
const LONGEST_LIST = 50;
const REACH = 1500;
const MOST_SOURCES = 12;

/** Whose words each quotation of a width-folded text is. Those of a contract, a client or the writer are left out. */
export function attributions<Cited extends Source>(
  text: string,
  citations: Cited[],
  mayRead = (_at: number): boolean => true,
): Attribution<Cited>[] {
  function among(all: Quotation[], cited: Cited[], span: Span): Attribution<Cited>[] {
    const allowed = all.filter(({ start }) => mayRead(start));
    const { quotations, outside } = apart(text, allowed, cited);
    const reader = new SentenceReader(new Skeleton(text, span, outside, quotations));
    const attributed = new Map(
      reader.skeleton.quotations.map(({ at, quotation }) => [quotation, reader.attribute(at, quotation)]),
    );
    return allowed.flatMap((quotation) => {
      const own = attributed.get(quotation);
      const inner = own?.isVerbatim && own.quotation.isBracketed ? [] : within(quotation);
      return inner.some(({ isVerbatim }) => isVerbatim) ? inner : (own ?? []);
    });
  }

  /** Marks that quote no authority can hold a passage that does: a string of JSON, a pasted answer, or a stray pair. */
  function within(outer: Quotation): Attribution<Cited>[] {
    const firstFrom = (at: number): number =>
      firstIndexWhere(citations.length, (index) => (citations[index]?.start ?? 0) >= at);
    const cited = citations.slice(firstFrom(outer.start), firstFrom(outer.end));
    if (cited.length === 0) return [];
    return among(quotationsWithin(text, outer), cited, { start: outer.start + 1, end: outer.end }).filter(
      ({ isGuessed }) => !isGuessed,
    );
  }

  return among(quotationsIn(text), citations, { start: 0, end: text.length });
}

/** Who a stretch of a sentence makes the speaker: cited sources, an authority that it does not name, or someone else. */
type Speaker<Cited> = Cited[] | "unnamed" | "other";

class SentenceReader<Cited extends Source> {
  /** The sources of the last quotation that stood alone, and where it ended. Those listed under it share them. */
  private lastAlone?: { at: number; speaker: Speaker<Cited> | undefined };

  constructor(readonly skeleton: Skeleton<Cited>) {}

  attribute(at: number, quotation: Quotation): Attribution<Cited> | undefined {
    const { text } = this.skeleton;
    const { start, end } = this.skeleton.sentenceAt(at);
    const [before, after] = [text.slice(start, at), text.slice(at + 1, end)];
    const isAlone = STANDS_ALONE.test(before) && /^[\s|]*$/.test(after.replace(ASIDE, "").replace(FOOTNOTE, ""));
    const following = this.sourcesAfter(at, end);
    const isRow = /^\s*\|/.test(before);
    const preceding =
      this.sourceJustBefore(start, at, after) ??
      (isAlone && !isRow
        ? this.speakerAbove(start, at, before, quotation)
        : this.speakerIn(start, at, after, isWoven(quotation.text, after)));
    if (preceding === "other" && !(isAlone && following.length > 0)) return undefined;
    // A block that closes with its source is that one's, whatever stands above it.
    const named = [...(Array.isArray(preceding) && !(isAlone && following.length > 0) ? preceding : []), ...following];
    const inRow = isRow && named.length === 0 ? this.skeleton.citedIn(start, end) : [];
    const sources = [...new Set([...named, ...inRow])].slice(0, MOST_SOURCES);
    const nearby =
      sources.length > 0 || preceding === "unnamed"
        ? []
        : [...this.skeleton.citedIn(at, end).slice(0, MOST_SOURCES), ...this.citedNear(at)];
    const manner = mannerOf(quotation, before, after.replace(ASIDE, "").replace(FOOTNOTE, ""), {
      isSetApart: isAlone || (isRow && /\|\s*$/.test(before) && /^\s*\|/.test(after)),
      isSourced: following.length > 0 && /^[ 。]*[([〔【\n-]/.test(text.slice(at + 1, at + 4)),
      hasSpeaker: sources.length > 0 || preceding === "unnamed",
      isNearSource: nearby.length > 0,
      hasSpeakers: [...sources, ...nearby].some((source) => source.hasSpeakers),
    });
    if (!manner || (sources.length + nearby.length === 0 && !manner.isVerbatim)) return undefined;
    return { quotation, sources: [...sources, ...nearby], isGuessed: sources.length === 0, ...manner };
  }

  private sourceJustBefore(start: number, at: number, after: string): Cited[] | undefined {
    const { skeleton } = this;
    const from = start + skeleton.text.slice(start, at).lastIndexOf(CITED);
    const isNext = from >= start && SOURCE_JUST_BEFORE.exec(skeleton.text.slice(from, at + 1) + after)?.index === 0;
    if (!isNext || skeleton.text.slice(from, at).includes(QUOTED)) return undefined;
    // The ends of a range, and the citations of a list, stand together.
    const list = LIST_ENDS.exec(skeleton.text.slice(Math.max(start, from - LONGEST_LIST), from + 1))?.[0] ?? CITED;
    return skeleton.citedIn(from + 1 - list.length, from + 1, MOST_SOURCES);
  }

  /** The nearest phrase before a quotation that can speak. In 法基通9-2-32は、法第34条の給与について「…」 the clause does. */
  private speakerIn(start: number, end: number, after: string, isAction = false): Speaker<Cited> | undefined {
    const { skeleton } = this;
    const before = skeleton.text.slice(start, end + 1);
    // An aside names no speaker. It is blanked, so that offsets stay, and then closed up.
    const kept = [...before.replace(ASIDE, (aside) => "\0".repeat(aside.length)).matchAll(/[^\0]/g)];
    const plain = kept.map(([char]) => char).join("");
    const offsetOf = (index: number): number => start + (kept[index]?.index ?? before.length);
    const isPassive = /^\s*(?:と|旨[がの]?)[、\s]*(?:され|定められ|規定され)/.test(after.replace(ASIDE, ""));
    for (const { 1: noun = "", 2: particle, index } of [...plain.matchAll(PHRASE)].reverse()) {
      const at = offsetOf(index);
      if (noun.startsWith("Ⓜ")) return skeleton.citedIn(at, offsetOf(index + noun.length - 1) + 1);
      // 国税庁の解説(No.2603)では: the aside says what the noun is.
      const explained = skeleton.citedIn(offsetOf(index + noun.length - 1), offsetOf(index + noun.length));
      if (explained.length > 0) return explained;
      const called = CALLED.exec(noun)?.[1];
      const isReference =
        called && /^(?:同|本|当該?|上記|前記|国税不服)?(?:法?基本)?$/.test(noun.slice(0, -called.length));
      if (POINTS_BACK.test(noun) || isReference || /(?:通達|事例|アンサー|指針|Q&A)$/.test(noun))
        return this.referredTo(called, at);
      if (PAPER.test(noun) && !/^[注柱但書]書?$|[括弧]書$/.test(noun)) return "other";
      const ruling = PARTY.test(noun) ? this.referredTo("裁決", at) : undefined;
      if (Array.isArray(ruling)) return ruling;
      // In 支払者は「…までに」納付する, the person acts and says nothing.
      if (PERSON.test(noun) && particle && !isPassive && !isAction) return "other";
    }
    return undefined;
  }

  /** What 同通達, 同条 or そこ stands for: the last citations of that sort. */
  private referredTo(called: string | undefined, at: number): Speaker<Cited> {
    const earlier = this.skeleton.citedIn(Math.max(0, at - REACH), at, MOST_SOURCES);
    const fitting = earlier.filter(
      ({ calledBy }) =>
        !called || !calledBy || calledBy.includes(called.slice(0, 2).replace(/^条文|^法律/, (word) => word.charAt(0))),
    );
    // The source may as well be named only after the quotation, or in the sentence before.
    return fitting.length > 0 ? fitting.slice(-3) : "unnamed";
  }

  /** The speaker of a quotation that stands alone: the line above it announces it, or is a heading that cites. */
  private speakerAbove(start: number, at: number, before: string, { text }: Quotation): Speaker<Cited> | undefined {
    const { skeleton, lastAlone } = this;
    const lead = skeleton.text.slice(Math.max(0, start - 50), at);
    const end = at - (/[\s>]*(?:[-・]|\d{1,2}[.)]|[^\s:Ⓠ。]{2,8}:)?[\s>]*$/.exec(lead)?.[0].length ?? 0);
    const above = skeleton.sentenceAt(Math.max(0, end - 1));
    const line = skeleton.text.slice(above.start, end);
    const cited = skeleton.citedIn(above.start, end);
    // An item of a list does not belong to the item before it, unless it is indented under that.
    const isSibling = /^\n*[-・]/.test(before) && /^\s*[-・]/.test(line);
    let speaker: Speaker<Cited> | undefined;
    if (lastAlone && /Ⓠ。?$/.test(line) && end - lastAlone.at <= 2) speaker = lastAlone.speaker;
    else if (ANNOUNCES.test(line))
      speaker = this.speakerIn(above.start, end, "") ?? (cited.length > 0 ? cited : this.citedNear(at));
    else if (ONLY_CITATION.test(line) && !isSibling) speaker = cited;
    // Under a sentence that cites, a block in the plain style of a rule is set there as that source's.
    else if (cited.length > 0 && !isSibling && !isInWritersVoice(text)) speaker = cited;
    this.lastAlone = { at, speaker };
    return speaker;
  }

  private sourcesAfter(at: number, end: number): Cited[] {
    const { skeleton } = this;
    const from = at + 1;
    const within = (offset: number, match: RegExpExecArray | null): Cited[] =>
      match ? skeleton.citedIn(offset + match.index, offset + match.index + match[0].length) : [];
    // The brackets and footnote marks right after a full stop still belong to its sentence.
    const tail =
      /^[。\n]? ?(?:\((?:[^()\n]|\([^()\n]*\))*\)|\[[^\]\n]*\](?:\([^()\n]*\))?|[※¹²³⁴⁵⁶⁷⁸⁹⁰]\d*){0,3}/.exec(
        skeleton.text.slice(end, end + 300),
      )?.[0] ?? "";
    const rest = skeleton.text.slice(from, end + tail.length);
    const [bracketed = null] = rest.matchAll(SOURCE_IN_BRACKETS);
    const below = SOURCE_BELOW.exec(skeleton.text.slice(end, end + 300));
    const beside = SOURCE_BELOW.exec(rest);
    const noted = [...rest.matchAll(FOOTNOTE)].flatMap(([mark]) => skeleton.citedInFootnote(mark, at));
    return [
      ...within(
        from,
        SOURCE_JUST_AFTER.exec(rest) ??
          SOURCE_IS_SUBJECT.exec(rest) ??
          SOURCE_IS_MODIFIED.exec(rest) ??
          (beside?.index === 0 ? beside : bracketed),
      ),
      ...(below?.index === 0 ? within(end, below) : []),
      ...noted,
    ];
  }

  /** The citations of the paragraph so far, and of the heading that it stands under. */
  private citedNear(at: number): Cited[] {
    const { skeleton } = this;
    const from = Math.max(0, at - REACH);
    const paragraph = from + skeleton.text.slice(from, at).trimEnd().lastIndexOf("\n\n") + 1;
    const heading = skeleton.headingAbove(at);
    const inHeading = heading ? skeleton.citedIn(heading.start, heading.end) : [];
    return [...new Set([...skeleton.citedIn(paragraph, at, MOST_SOURCES).reverse(), ...inHeading])];
  }
}

/** Brackets round a citation and its title name a document and quote nothing; what a true quotation cites is its own. */
function apart<Cited extends Span>(
  text: string,
  all: Quotation[],
  citations: Cited[],
): { quotations: Quotation[]; outside: Cited[] } {
  const naming = new Set<Quotation>();
  let first = 0;
  const outside = citations.filter(({ start, end }) => {
    while ((all[first]?.end ?? Infinity) <= start) first++;
    for (let at = first, quotation = all[at]; quotation && quotation.start < end; quotation = all[++at]) {
      const isItsName =
        start - quotation.start <= 2 &&
        /^(?:[\s:、][^。]*|[」』”"〟〞’]?)$/.test(text.slice(end, Math.max(end, quotation.end)).replace(ASIDE, ""));
      if (isItsName || quotation.start >= start) naming.add(quotation);
      if (!naming.has(quotation)) return false;
    }
    return true;
  });
  return { quotations: all.filter((quotation) => !naming.has(quotation)), outside };
}
