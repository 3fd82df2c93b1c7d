import { foldWidth } from "../../japanese/fold.ts";
import { withDigits } from "../../japanese/numerals.ts";
import type { Block, Document } from "../../model/document.ts";
import { blockLines } from "../../model/wording.ts";
import { CONTENTS, idKey, isArticle, SUPPLEMENT } from "../../sources/egov/ids.ts";
import { between } from "../laws.ts";
import type { Span } from "../lists.ts";
import { lawNamedBefore, standsAlone, UNKNOWN } from "./names.ts";
import { type Provision, Surroundings } from "./surroundings.ts";

// Reads what a statute's own text refers to. Drafting has strict rules: a number with no name is the statute's own,
// a list goes on with the name and the article that it began with, and 同条 is the article last mentioned.
// Where the rules leave a doubt, there is no link.

export interface StatuteLink extends Span, Provision {
  article: string;
  block: Block;
}

/** What 同法, 同令, 同条, 同項 and 同号 would mean, by their last character. */
type Mentioned = Record<string, Provision | undefined>;

type Groups = Record<string, string | undefined>;

interface Level {
  mentioned: Mentioned;
  /** The last reference at this depth, and the text since then, without brackets. */
  last?: { provision: Provision; link?: StatuteLink };
  gap: string;
  /** What the bracket follows, if it narrows that: 第六十条(第二項を除く。). */
  narrows?: Provision;
  /** It lies within quoted words, and `isQuotation` if it is the quotation itself. */
  isQuoted: boolean;
  isQuotation?: boolean;
}

const N = "[一二三四五六七八九十百千]{1,7}";
// No branch is numbered 一, so の一団 and の一の are words.
const BRANCHES = `(?:の(?!一)${N}(?![一二三四五六七八九十百千]*(?:[年月日円人]|親等|分の|以[上下内]))){0,4}`;
const RELATIVE = "(?<![以直従事])(?:前(?:各|[二三四五六七八九十]{1,2})?|次|同)";
const TOKEN = new RegExp(
  [
    "(?<bracket>[()「」])",
    `(?=[第前次同別附])(?<same>同(?:法律?|令|規則|省令)(?:施行(?:令|規則))?)?(?<supplement>附則)?` +
      `(?:(?<table>別表(?:第?${N}${BRANCHES})?(?:\\(${N}${BRANCHES}\\))?)|(?<division>(?:第${N}[編章節款目]${BRANCHES})+)|(?<article>第${N}条${BRANCHES}|${RELATIVE}条(?![件約例])))?` +
      `(?<paragraph>第${N}項|${RELATIVE}項(?!目))?(?<item>第${N}号${BRANCHES}|${RELATIVE}号)?(?<=[法律令則条項号編章節款目表)一二三四五六七八九十百千])`,
    // A statute that is named with no number is still what 同法 means next.
    "(?<mention>(?<=法|法律|令|規則))(?=の規定|に規定|に基づ|に定め|によ[るり]|の適用|の施行)",
  ].join("|"),
  "g",
);
const LIST_GOES_ON =
  /^(?:[ァ-ン]|本文|ただし書|[前後]段|各[号項]|まで|の表(?:の?第.{1,6}号)?|(?:、|及び|又は|若しくは|から)(?:[ァ-ン]|本文|ただし書|[前後]段))*(、|及び|又は|並びに|若しくは|から)$/;
const NARROWING =
  /^(?:(?!において|の規定|に規定|場合|に掲げる[^。]*[^分]に限)[^。「])*?(?:を除[くき]|に係る部分|に限る)/;
const LAW_NUMBER =
  /\((?:明治|大正|昭和|平成|令和)[^()]{1,40}号(?:。[^()]{0,80})?\)$|\(以下[^()]{0,80}「[^()]{1,30}」という。\)$/;
// 第一号書式 is a form, 第七項症 a degree of disability, and 第二号の上欄 a row of a table.
const NO_PROVISION = /^(?:[書様]式|症|法定受|の[上中下]欄)/;
const LONGEST_GAP = 60;
const NOWHERE: Provision = { law: UNKNOWN };

/** The references in a document of a statute. `lines` are those of its blocks, as the offsets are to count them. */
export function readStatuteLinks(document: Document, lines?: string[]): StatuteLink[] {
  if (document.docId === CONTENTS) return [];
  return lines ? read(document, lines) : linksRead.getOrInsertComputed(document, read);
}

/** A page of the reader needs an article's links twice: for its list of them, and in its text. */
const linksRead = new WeakMap<Document, StatuteLink[]>();

function read(document: Document, lines?: string[]): StatuteLink[] {
  const reader = new Reader(new Surroundings(document));
  let [index, offset, isReadAs] = [0, 0, false];
  for (const block of document.content.blocks) {
    // The table after 「次の表の…字句は」 holds the words of some other statute.
    if (block.type !== "table") isReadAs = /表の[^。]*字句/.test(block.text);
    for (const own of blockLines(block)) {
      const line = lines?.[index++] ?? own;
      reader.read(foldWidth(line), offset, block, block.type === "table" && isReadAs);
      offset += line.length + 1;
    }
  }
  return reader.links;
}

class Reader {
  readonly links: StatuteLink[] = [];
  /** What was last mentioned at the end of each line above this one, by its depth. */
  private readonly above: Mentioned[] = [];
  private levels: Level[] = [];
  private text = "";
  private here: Provision = NOWHERE;

  constructor(private readonly surroundings: Surroundings) {}

  private get level(): Level {
    return this.levels.at(-1) as Level;
  }

  read(text: string, offset: number, block: Block, isQuoted: boolean): void {
    const depth = (block.address?.length ?? 0) + Number(block.type === "table");
    const [outer = {}, sibling] = depth > 1 ? [this.above[depth - 1], this.above[depth]] : [];
    this.levels = [{ mentioned: isQuoted ? {} : agreed(outer, sibling ?? outer), gap: "", isQuoted }];
    this.text = text;
    this.here = this.surroundings.at(block.address);
    let at = 0;
    for (const match of text.matchAll(TOKEN)) {
      const { bracket, mention } = match.groups as Groups;
      if (match[0] === "" && mention === undefined) continue;
      this.level.gap += text.slice(at, Math.min(match.index, at + LONGEST_GAP));
      if (text.slice(at, match.index).includes("。")) this.level.narrows = undefined;
      at = match.index + match[0].length;
      if (bracket === "(" || bracket === "「") this.open(bracket, match.index);
      else if (bracket) this.close(bracket);
      else if (match[0] === "") this.noteName(match.index);
      else this.readReference(match, offset, block);
    }
    this.above.length = depth;
    this.above[depth] = (this.levels[0] as Level).mentioned;
  }

  private open(bracket: string, at: number): void {
    const outer = this.level;
    if (bracket === "「") {
      outer.gap += bracket;
      this.levels.push({ mentioned: {}, gap: "", isQuoted: true, isQuotation: true });
      return;
    }
    const named = outer.gap === "" ? undefined : this.noteName(at);
    const follows = named ?? (/^(?:各[項号]|まで)?$/.test(outer.gap) ? outer.last?.provision : undefined);
    if (named) Object.assign(outer, { last: { provision: named }, gap: "" });
    const isNarrowed = follows && NARROWING.test(withoutBrackets(this.text.slice(at + 1, at + 600)));
    const narrows = isNarrowed ? follows : undefined;
    this.levels.push({ mentioned: { ...outer.mentioned }, gap: "", narrows, isQuoted: outer.isQuoted });
  }

  private close(bracket: string): void {
    // Quoted words can open a bracket and not close it, or the other way round.
    if (bracket === "」") {
      const depth = this.levels.findLastIndex(({ isQuotation }) => isQuotation);
      if (depth > 0) this.levels.length = depth;
    } else if (this.levels.length > 1 && !this.level.isQuotation) {
      const inner = this.levels.pop() as Level;
      // Drafters count a mention inside brackets at some times and not at others, so only what both agree on stays.
      this.level.mentioned = agreed(this.level.mentioned, inner.mentioned);
    }
  }

  private noteName(end: number): Provision | undefined {
    if (/(?:[方手]法|[額率価]法|法令|命令|同法|同令)$/.test(this.text.slice(Math.max(0, end - 2), end)))
      return undefined;
    const named = lawNamedBefore(this.text, end, this.surroundings.law);
    if (named && !named.isShorthand && this.surroundings.definesName(named.title)) named.title = UNKNOWN;
    if (named && !named.isShorthand)
      this.level.mentioned[this.text.charAt(end - 1).replace("律", "法")] = { law: named.title };
    return named && { law: this.trusted(named.title, named.isShorthand) };
  }

  /** In quoted words 法 is some other statute's, and a 附則 cites the numbers of its own day. */
  private trusted(law: string, isShorthand = false): string {
    return this.surroundings.supplement || (isShorthand && this.level.isQuoted) ? UNKNOWN : law;
  }

  private readReference(match: RegExpExecArray, offset: number, block: Block): void {
    const { level, text } = this;
    const groups = match.groups as Groups;
    const { same, supplement, table, division, article, paragraph, item } = groups;
    const isNumbered = (article ?? paragraph ?? item ?? "第").startsWith("第");
    const mayBeNamed = !same && isNumbered && (supplement || table || division || article);
    const nameEnd =
      match.index - (LAW_NUMBER.exec(text.slice(Math.max(0, match.index - 130), match.index))?.[0].length ?? 0);
    const named = mayBeNamed ? lawNamedBefore(text, nameEnd, this.surroundings.law) : undefined;
    const joint = !named && !same && isNumbered && level.last ? LIST_GOES_ON.exec(level.gap)?.[1] : undefined;
    const isAlone = standsAlone(text.slice(Math.max(0, match.index - 6), match.index));
    // 法律第三十四号 is a statute's own number.
    if (!named && !isAlone && isNumbered && item && match[0] === item && !/[表欄]の?$/.test(level.gap)) return;
    if (NO_PROVISION.test(text.slice(match.index + match[0].length, match.index + match[0].length + 3))) return;
    let base: Provision;
    if (named) base = this.noteName(nameEnd) ?? NOWHERE;
    else if (same) base = this.sameLaw(same);
    else if (joint) base = this.continued(level.last?.provision as Provision, groups);
    else if (!isNumbered) base = this.here;
    else if (level.narrows && isAlone && !(level.narrows.article && article)) base = level.narrows;
    else {
      // In a table an item is one of its rows, and after a law's number stands a name that we did not know.
      const isRow = block.type === "table" && match[0] === item;
      base = level.isQuoted || !isAlone || isRow || nameEnd < match.index ? NOWHERE : this.here;
    }
    const provision = this.resolve(base, groups, base === this.here || Boolean(joint));
    const [start, end] = [named?.start ?? match.index, match.index + match[0].length].map((each) => each + offset);
    const link =
      provision.law && provision.article
        ? { ...provision, article: provision.article, start: start as number, end: end as number, block }
        : undefined;
    const first = LIST_GOES_ON.exec(level.gap)?.[1] === "から" ? level.last?.link : undefined;
    if (first && link && first.law === link.law) widen(first, link);
    if (link) this.links.push(link);
    Object.assign(level, { last: { provision, link }, gap: "" });
  }

  /** What a number with no name goes on from in a list. Lists ascend, so one that steps back has left its statute. */
  private continued(last: Provision, { article, paragraph, item }: Groups): Provision {
    const stepsBack = (written: string, before = ""): boolean =>
      isArticle(before) && idKey(withDigits(written).replace(/[第条項号]/g, "")) < idKey(before);
    if (!last.law) return last;
    if (article) return last.law !== this.here.law && stepsBack(article, last.article) ? NOWHERE : last;
    // 第九条及び第一項 is the article's own first paragraph.
    if (paragraph ? !last.paragraph : item && !last.item && !last.article?.startsWith("別表"))
      return paragraph && !this.level.isQuoted ? this.here : NOWHERE;
    return paragraph && last.article !== this.here.article && stepsBack(paragraph, last.paragraph) ? NOWHERE : last;
  }

  private sameLaw(same: string): Provision {
    const [, word = "", order = ""] = /^同(.+?)(施行.+)?$/.exec(same) ?? [];
    const law = this.level.mentioned[word.slice(-1).replace("律", "法")]?.law;
    const meant = { law: law ? law + order : UNKNOWN };
    if (order) this.level.mentioned[order.slice(-1)] = meant;
    return { law: this.trusted(meant.law) };
  }

  /** Goes down from a base through the article, paragraph and item that are written, noting each as mentioned. */
  private resolve(base: Provision, groups: Groups, isUnnamed: boolean): Provision {
    const { supplement, table, division } = groups;
    const own = this.surroundings;
    const isOwn = isUnnamed && base.law === own.law;
    if (table) return { law: supplement ? UNKNOWN : this.trusted(base.law), article: table };
    if (division) return { law: supplement ? UNKNOWN : this.trusted(base.law) };
    let provision: Provision =
      groups.article || groups.paragraph || groups.item ? base : { law: supplement ? UNKNOWN : base.law };
    for (const [unit, written] of [
      ["条", groups.article],
      ["項", groups.paragraph],
      ["号", groups.item],
    ] as const) {
      if (!written) continue;
      const number = withDigits(written).replace(/[第条項号]/g, "");
      const { law, article, paragraph } = provision;
      if (written.startsWith("同")) provision = this.level.mentioned[unit] ?? NOWHERE;
      else if (!written.startsWith("第"))
        provision = (!this.level.isQuoted && own.relative(written, this.here)) || NOWHERE;
      else if (unit === "条" && (supplement || (base !== this.here && article?.includes(SUPPLEMENT))))
        provision = isOwn ? { law, article: (own.supplement ?? SUPPLEMENT) + number } : NOWHERE;
      else if (unit === "条") provision = { law: this.trusted(law), article: number };
      else if (supplement && !groups.article) provision = NOWHERE;
      else if (article?.startsWith("別表")) provision = { law, article };
      else provision = unit === "項" ? { law, article, paragraph: number } : { law, article, paragraph, item: number };
      this.level.mentioned[unit] = provision;
    }
    return provision;
  }
}

function agreed(one: Mentioned, other: Mentioned): Mentioned {
  const both = { ...one, ...other };
  for (const unit in one) {
    const [a, b] = [one[unit], both[unit]];
    const isSame =
      a?.law === b?.law && a?.article === b?.article && a?.paragraph === b?.paragraph && a?.item === b?.item;
    if (!isSame) both[unit] = NOWHERE;
  }
  return both;
}

/** Makes the first end of 第一項から第四項まで cover what lies between. */
function widen(first: StatuteLink, last: StatuteLink): void {
  const numbersBetween = (from = "", to = ""): string[] =>
    between(Number.parseInt(from, 10), Number.parseInt(to, 10) + Number(to.includes("の"))).map(String);
  if (first.article !== last.article) first.through = last.article;
  else if (first.item && first.paragraph === last.paragraph) first.others = numbersBetween(first.item, last.item);
  else if (!first.item) first.others = numbersBetween(first.paragraph, last.paragraph);
}

function withoutBrackets(text: string): string {
  return text.replace(/\([^()]*\)/g, "").replace(/\).*/s, "");
}
