import { foldLabels } from "../../model/addresses.ts";
import type { Block } from "../../model/document.ts";
import { SECTION, SECTIONS } from "./sections.ts";

const NAME = "(?:(?:審査)?請求人|原処分庁|参加人)";
const PARTY = new RegExp(`^${NAME}(?:ら|等|[A-ZＡ-Ｚ][\\d０-９]*|[一-鿿]{0,2}[男女妻夫父母])?$`);
// What is left of a table of claims that has lost its cells.
const BOTH_PARTIES = new RegExp(`^(?:争点|項目)?(?:${NAME}(?:ら|の?主張)*){2}$`);
const LABEL = /^(?:\([^()]{1,3}\)|第?[\d一二三四五六七八九十]+[ .]|[ァ-ンA-Za-z] )/;
const LONGEST_TITLE = 60;

const ANSWERS_CLAIM = /主張.*(?:について|に対して|当否|採否|判断|検討)|(?:判断|検討|当てはめ).*主張/;
const FINDING =
  /^(?:.*(?:当?[審裁]判所(?:の|における)|争点.*(?:に対する|に関する|に係る|についての))|法令解釈及び)?判断(?:等|\(.*\))?$/;
const FINDING_STEP = /^(?:認定事実|法令(?:等?の)?解釈|検討|当てはめ|結論)等?(?:及び.*)?$/;
const CLAIMS = /^(?:争点.*)?(?:当事者(?:双方)?の|双方の)?主張(?:の要旨|等)?(?:\(.*\))?$/;

const ANNOUNCES_CLAIMS = /(?:次|以下)の(?:とおり|ように)、?主張(?:する|した|している)。$/;
const ANSWER = /^(?:\S{1,3}\s)?(?:しかし|この点|そこで|確かに)/;

interface Scope {
  section: string;
  /** The level of the heading that opened it. A title that is only a paragraph is below all headings. */
  level: number;
  address?: string[];
  /** A title has named the section, so it is not merely what is left over. */
  isNamed: boolean;
}

const PARAGRAPH_LEVEL = 7;

/**
 * Follows a decision's titles, and knows whose words each block is. Numbers are no evidence that a claim has ended,
 * since a party's own list starts again at イ: only a heading or a title of the tribunal's ends one.
 */
export class Speakers {
  private scopes: Scope[];
  /** The address of a sentence of the finding whose items repeat a party's claims. */
  private listOfClaims?: string[];

  constructor(section: string) {
    this.scopes = [{ section, level: 0, isNamed: section !== SECTION.finding }];
  }

  enterAppendix(title: string): void {
    this.scopes = [{ section: sectionOfAppendix(title), level: 0, isNamed: true }];
  }

  sectionOf(block: Block): string {
    const { address = [] } = block;
    if (block.type === "heading") this.enter(titleOf(block.text), block.level);
    else this.leaveItem(address);
    const text = block.type === "paragraph" ? block.text : "";
    if (text && text.length <= LONGEST_TITLE && !text.endsWith("。")) this.enterItem(titleOf(text), address);
    const { section } = this.scope;
    const { listOfClaims: list } = this;
    if (list && address.length > list.length && isWithin(address, list) && !ANSWER.test(text)) return SECTION.recital;
    this.listOfClaims = section === SECTION.finding && ANNOUNCES_CLAIMS.test(text) ? address : undefined;
    return section;
  }

  private get scope(): Scope {
    return this.scopes.at(-1) as Scope;
  }

  private enter(title: string, level: number): void {
    this.scopes = this.scopes.filter((scope) => scope.level < level);
    const named = this.named(title) ?? (this.scopes.length === 1 ? outermost(title) : undefined);
    this.scopes.push(named ? { section: named, level, isNamed: true } : { ...this.scope, level });
  }

  private enterItem(title: string, address: string[]): void {
    const named = this.named(title);
    if (!named || named === this.scope.section) return;
    if (isClaim(this.scope.section) && !isClaim(named)) {
      const headed = this.scopes.filter(({ level }) => level < PARAGRAPH_LEVEL);
      // A party has its own 検討 and 結論, so those end no claim that a heading opened.
      if (!FINDING.test(title) && (isClaim(headed.at(-1)?.section) || title === "結論")) return;
      this.scopes = headed;
    }
    this.scopes.push({ section: named, level: PARAGRAPH_LEVEL, address, isNamed: true });
  }

  private leaveItem(address: string[]): void {
    const isLeft = ({ level, section, address: own = [] }: Scope): boolean =>
      level === PARAGRAPH_LEVEL && !isClaim(section) && !isWithin(address, own);
    while (isLeft(this.scope)) this.scopes.pop();
  }

  /** The section that a title opens, here. */
  private named(title: string): string | undefined {
    const { section, isNamed } = this.scope;
    if (BOTH_PARTIES.test(title)) return section === SECTION.facts ? undefined : SECTION.claims;
    if (FINDING.test(title) && !/主張及び判断/.test(title)) return SECTION.finding;
    if (FINDING_STEP.test(title)) return section === SECTION.facts ? undefined : SECTION.finding;
    if (title === "争点" && !isNamed) return SECTION.issues;
    if (/^関係法令/.test(title))
      return isClaim(section) && this.scope.level < PARAGRAPH_LEVEL ? undefined : SECTION.law;
    if (CLAIMS.test(title) && !ANSWERS_CLAIM.test(title.replace(/^争点.*(?:について|に対する)/, "")))
      return partyIn(title.replace(/\(.*\)/, "")) ?? SECTION.claims;
    // Within its finding, the tribunal titles its answer to a claim 請求人の主張.
    if (isNamed && section === SECTION.finding) return undefined;
    const isBare = PARTY.test(title) && (isClaim(section) || !isNamed);
    return isBare || /の主張(?:の要旨)?$/.test(title) ? partyNamed(title) : undefined;
  }
}

export function isClaim(section: string | undefined): boolean {
  return SECTIONS.some(({ name, voice }) => name === section && voice === "claim");
}

export function sectionOfAppendix(title: string): string {
  if (title.includes("主張")) return partyIn(title) ?? SECTION.claims;
  return title.includes("関係法令") ? SECTION.law : SECTION.appendix;
}

/** What only the outermost headings name. Any other of them is a step of the finding, such as 本件更正処分について. */
function outermost(title: string): string | undefined {
  if (/^(?:事実|基礎事実|事案の概要|.{0,2}審査請求に至る経緯)/.test(title)) return SECTION.facts;
  if (/^(?:.*に関する)?争点$/.test(title)) return SECTION.issues;
  const isClaims = title.replace(/\(.*\)/, "").includes("主張") && !ANSWERS_CLAIM.test(title);
  return isClaims ? (partyIn(title) ?? SECTION.claims) : undefined;
}

export function partyNamed(title: string): string | undefined {
  const name = title.replace(/の?主張(?:の要旨)?$/, "");
  return PARTY.test(name) ? (partyIn(name) ?? SECTION.claims) : undefined;
}

function partyIn(title: string): string | undefined {
  const [isTaxpayer, isOffice] = [title.includes("請求人"), title.includes("原処分庁")];
  if (isTaxpayer === isOffice || title.includes("当事者") || title.startsWith("争点")) return undefined;
  return isTaxpayer ? SECTION.taxpayer : SECTION.office;
}

function isWithin(address: string[], outer: string[]): boolean {
  return outer.every((label, depth) => address[depth] === label);
}

function titleOf(text: string): string {
  return foldLabels(text).replace(LABEL, "").replace(/\s/g, "");
}
