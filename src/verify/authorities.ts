import { citationOf } from "../citations/keys.ts";
import type { Citation } from "../citations/read.ts";
import type { Target } from "../library/locate.ts";
import { type Verdict, verdictOn } from "../library/verdict.ts";
import type { KindName } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import type { Store } from "../store/store.ts";
import { firstIndexWhere } from "../support/bisect.ts";
import type { Source } from "./attribution.ts";
import type { Budget } from "./budget.ts";
import { withCarriedOver } from "./carried-over.ts";
import { findingOnDay } from "./dates.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { outsideAuthoritiesIn } from "./outside.ts";
import { addressesAt, MOST_LISTED, numberedAddressAt, verdictOnPart } from "./parts.ts";
import { closestSentence, piecesOf } from "./quotation-match.ts";
import type { Finding } from "./quotes.ts";
import type { CitedText, TextReader } from "./texts.ts";
import { titledIn, titleJudge } from "./titled.ts";
import { type GivenTitle, isFairTitle, misquotes, ownersOfTitle, titleAt } from "./titles.ts";

/** Something that a draft rests on, and what became of it. */
export interface Authority extends Source {
  verdict: Verdict;
  /** The documents that it may mean. */
  texts: CitedText[];
  /** The parts of them that are cited. */
  addresses: string[];
  findings: Finding[];
  /** Where the citation itself ends. `end` takes in its title. */
  numberEnd: number;
  form: "citation" | "address" | "title" | "outside";
  givenTitle?: string;
  range?: Citation;
}

export interface Judged {
  verdict: Verdict;
  texts: CitedText[];
}

/** Verdicts that were reached elsewhere, by `keyOfTarget`. */
export type Prejudged = Map<string, Judged>;

/** What the steps of one check share. */
export interface Check {
  store: Store;
  textOf: TextReader;
  judged: Prejudged;
  budget: Budget;
  /** The finding on each title that was given to a citation. */
  titles: Map<string, Finding | undefined>;
}

// A company's own rules are written like a statute.
const OWN_RULES = /(?:就業|社内|給与|賃金|退職金|旅費|経理|会|組合)規則$/;
// The verdict on ①②, イ、ロ or a range names only one of the parts.
const SEVERAL_PARTS = /[①-⑳]{2}|[、・][ァ-ン](?![ァ-ヶー])|[項号①-⑳](?:~|から|ない)|^(?:.?~|から|いし)/;

export function allMentionsIn(store: Store, text: string): Mention[] {
  return withCarriedOver(text, mentionsIn(store, text))
    .filter(({ target }) => !OWN_RULES.test(lawOf(target) ?? ""))
    .sort((a, b) => a.start - b.start);
}

export function keyOfTarget(target: Target): string {
  return target.type === "clause" ? `${target.books.map(({ abbr }) => abbr)} ${target.number}` : JSON.stringify(target);
}

/** Every authority of a width-folded text, in order, judged as to its existence, its part and its title. */
export function authoritiesIn(text: string, check: Check): Authority[] {
  const judge = new Judge(text, check);
  const mentions = allMentionsIn(check.store, text);
  const cited = [...mentions.flatMap((mention) => judge.mention(mention)), ...judge.titled(mentions)];
  const starts = new Set(mentions.map(({ start }) => start));
  const outside = outsideAuthoritiesIn(text, [...new Set(cited.map(({ calledBy }) => calledBy))].join()).flatMap(
    ({ start, end, verdict }): Authority | [] => {
      const citation = text.slice(start, end);
      if ((starts.has(start) && citation.startsWith("http")) || !check.budget.allows("citations", start)) return [];
      return {
        ...authorityAt(start, end, { verdict: { citation, ...verdict }, texts: [] }),
        form: "outside",
        calledBy: "判決 条約",
      };
    },
  );
  const all = outermost([...cited, ...outside]);
  for (const { start, numberEnd, texts, findings, verdict } of all) {
    const finding = verdict.status !== "not_found" && findingOnDay(text, { start, end: numberEnd }, texts);
    if (finding) findings.push(finding);
  }
  return all;
}

class Judge {
  constructor(
    private readonly text: string,
    private readonly check: Check,
  ) {}

  /** The documents that are named by title. Where a mention ends with the title or after it, that one is the fuller. */
  titled(mentions: Mention[]): Authority[] {
    const { store, textOf, budget } = this.check;
    const judge = titleJudge(store);
    return [...titledIn(this.text)].flatMap((titled): Authority | [] => {
      const { start, end, kind, title } = titled;
      const last = mentions[firstIndexWhere(mentions.length, (index) => (mentions[index]?.start ?? 0) >= end) - 1];
      const isMentioned = last && (last.start === start || last.end > end || /^No\.? ?\d/i.test(title));
      if (isMentioned || !budget.allows("citations", start) || !budget.allowsComparing(title, start)) return [];
      const { verdict, rows } = judge(titled);
      return {
        ...authorityAt(start, end, { verdict, texts: rows.map(textOf) }, kind.name),
        form: "title",
        givenTitle: title,
      };
    });
  }

  /** One authority, and one more for each further part of it that is at fault. */
  mention({ start, end, target, part = "", range, isGuessed }: Mention): Authority[] {
    const { text } = this;
    const { store, textOf, budget } = this.check;
    if (!budget.allows("citations", start)) return [];
    const written = text.slice(start, end);
    const isNamedAsWritten = target.type !== "clause" && target.type !== "statute";
    const key = keyOfTarget(target) + (isNamedAsWritten ? written : "");
    const judged = this.check.judged.getOrInsertComputed(key, () => {
      const { verdict, rows } = verdictOn(store, target, written);
      return { verdict, texts: rows.map(textOf) };
    });
    let parts = target.type === "clause" && !range ? addressesAt(text, end - part.length) : { addresses: [], end };
    const authority = authorityAt(
      start,
      Math.max(end, parts.end),
      judged,
      target.type === "document" ? target.kind : undefined,
    );
    Object.assign(authority, { range, form: target.type === "address" ? "address" : "citation" });
    authority.calledBy ??= target.type === "law" || target.type === "statute" ? CALLED_AS_LAW : "通達";
    if (isGuessed && judged.verdict.status === "not_found")
      authority.verdict = {
        ...judged.verdict,
        status: "out_of_scope",
        note: `どの文書の番号か書かれていないため、確かめられません（${judged.verdict.note ?? `${judged.verdict.citation} はありません`}）`,
      };
    const hasPartNext = target.type === "document" && numberedAddressAt(text, end).addresses.length > 0;
    const title = target.type === "address" || hasPartNext ? undefined : titleAt(text, authority.end);
    if (title) this.title(authority, title);
    if (target.type === "document") {
      parts = numberedAddressAt(text, authority.end);
      authority.end = parts.end;
    }
    if (judged.verdict.status !== "found") return [authority];
    if (judged.verdict.address && !SEVERAL_PARTS.test(text.slice(Math.max(0, start - 2), end + 2)))
      authority.addresses = [judged.verdict.address];
    if (parts.addresses.length === 0) return [authority];
    if (parts.addresses.length === MOST_LISTED) budget.passOver(parts.end);
    const listed = parts.addresses.filter((_, index) => index === 0 || budget.allows("citations", start));
    const onParts = listed.map((address) => {
      const all = judged.texts.map((each) => verdictOnPart(judged.verdict.citation, address, each));
      return all.find(({ status }) => !status) ?? all[0] ?? {};
    });
    const [fault, ...others] = onParts.filter(({ status }) => status);
    const named = onParts.flatMap(({ address }) => address ?? []);
    if (named.length > 0 && named.length === onParts.length && !/~|から|ないし/.test(text.slice(end, parts.end)))
      authority.addresses = named;
    authority.verdict = { ...authority.verdict, ...(fault ?? (onParts.length === 1 && onParts[0])) };
    return [
      authority,
      ...others.map((each) => ({ ...authority, findings: [], verdict: { ...judged.verdict, ...each } })),
    ];
  }

  private title(authority: Authority, title: GivenTitle): void {
    const { range, verdict } = authority;
    if (title.form !== "remark") Object.assign(authority, { end: title.end, givenTitle: title.text });
    if (range || verdict.status !== "found") return;
    const finding = findingOnTitle(this.check, title, authority);
    if (finding) authority.findings.push(finding);
  }
}

const CALLED_AS_LAW = "法 条 項 号 施行令 施行規則";

export function findingOnTitle(
  { store, budget, titles }: Check,
  title: Pick<GivenTitle, "text" | "form">,
  { start, verdict, texts }: Authority,
): Finding | undefined {
  const key = `${verdict.citation} ${texts.length} ${title.form} ${title.text}`;
  if (!budget.allowsComparing(key, start)) return undefined;
  return titles.getOrInsertComputed(key, () => faultInTitle(store, title, texts));
}

function faultInTitle(store: Store, title: Pick<GivenTitle, "text" | "form">, texts: CitedText[]): Finding | undefined {
  const [first] = texts;
  if (first && title.form === "title" && texts.every((each) => misquotes(title.text, each)))
    return { status: "quote_mismatch", quote: title.text, closest: closestSentence(piecesOf(title.text), first.body) };
  if (!first || texts.some((each) => isFairTitle(store, title, each))) return undefined;
  const [owner] = ownersOfTitle(store, title.text, first);
  const note = owner
    ? `この題名は ${citationOf(owner)} のものです`
    : "書かれた題名が、この文書の題名とも内容とも合いません";
  return { status: "title_mismatch", given_title: title.text, note };
}

function authorityAt(start: number, end: number, { verdict, texts }: Judged, named?: KindName): Authority {
  const name = texts[0]?.kind ?? named;
  const kind = name === undefined ? undefined : kindNamed(name);
  const calledBy = kind?.hasEditions
    ? CALLED_AS_LAW
    : kind?.sections.length
      ? `${kind.label} ${kind.site.label} 事例`
      : kind?.label;
  return {
    start,
    end,
    numberEnd: end,
    verdict,
    texts,
    addresses: [],
    findings: [],
    form: "citation",
    calledBy,
    hasSpeakers: Boolean(kind?.sections.length),
  };
}

function lawOf(target: Target): string | undefined {
  return target.type === "statute" ? target.reference.name : target.type === "law" ? target.name : undefined;
}

/** What a title cites is not the draft's citation, and 税務通信 No.3801 is no tax answer. Ranges and lists share a start. */
function outermost(all: Authority[]): Authority[] {
  let outer: Authority | undefined;
  return all
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((each) => {
      const isWithin = outer && each.start < outer.end && (each.start > outer.start || each.form !== outer.form);
      // Parentheses after a citation may hold a second one.
      const isAside = outer?.form === "citation" && each.start <= outer.numberEnd + 2 && each.start >= outer.numberEnd;
      if (isWithin && !isAside) return false;
      if (outer && isWithin) Object.assign(outer, { end: outer.numberEnd, findings: [], givenTitle: undefined });
      outer = each;
      return true;
    });
}
