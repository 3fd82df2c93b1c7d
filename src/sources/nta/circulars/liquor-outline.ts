import { foldWidth } from "../../../japanese/fold.ts";

const ARTICLE = String.raw`第\d+条(?:の\d+)*`;
const PARAGRAPHS = String.raw`第\d+[項号](?:の\d+)?(?:(?:、|及び|から|~)第?\d+[項号](?:まで)?)*`;

/** The headings of the circular on 酒税, outermost first. The match is the heading's part of a clause's number. */
const LEVELS = [
  /^第\d+編(?:の\d+)?/,
  /^第\d+章(?= )/,
  /^附則 ?\([^()、]+?号|^廃止告示附則第\d+項関係/,
  new RegExp(`^(?:改正令附則)?${ARTICLE}(?:(?:・|~|及び)${ARTICLE})?(?= |$|関係$)`),
  new RegExp(String.raw`^${PARAGRAPHS}関係$|^\((?:共通(?:事項|関係)|[^()]{1,30}の定義)\)$`),
];
const PROVISIONS = 2;
const LONGEST_HEADING = 150;

/** Where in that circular a text stands: 編, 章, 附則, article, and the paragraph or term that is its subject. */
export class LiquorOutline {
  private readonly levels: ({ heading: string; name: string } | undefined)[] = [];

  constructor(headings: string[] = []) {
    for (const heading of headings) this.enter(heading);
  }

  /** In plain type only 第1項関係 and the like are headings, since a sentence can begin with an article. */
  static isHeading(text: string, isStressed: boolean): boolean {
    return read(text) !== undefined && (isStressed || /^第[^\s条]+関係$/.test(text));
  }

  /** False if the text is no heading, or only repeats one that is in force, as the top of a page does. */
  enter(heading: string): boolean {
    const found = read(heading);
    if (!found) return false;
    const isNew = this.levels[found.level]?.name !== found.name;
    if (isNew) this.levels.length = found.level;
    this.levels[found.level] = { heading, name: found.name };
    return isNew;
  }

  get place(): string[] {
    return this.levels.flatMap((level) => level?.heading ?? []);
  }

  /** What the numbers of the clauses here begin with: 第2編第9条第1項関係. */
  get name(): string {
    return this.levels.map((level) => level?.name ?? "").join("");
  }

  /** 関係 parts an item from a branch number, since 1 under 第6条の2 is not 第6条の21. */
  numberOf(item: string): string {
    return `${this.name}${/\d$/.test(this.name) ? "関係" : ""}${item}`;
  }
}

function read(text: string): { level: number; name: string } | undefined {
  if (text.length > LONGEST_HEADING || text.endsWith("。")) return undefined;
  const folded = foldWidth(text);
  for (const [level, pattern] of LEVELS.entries()) {
    const name = pattern.exec(folded)?.[0].replace(" ", "");
    if (name) return { level, name: level === PROVISIONS && name.startsWith("附則") ? `${name})` : name };
  }
  return undefined;
}
