import { foldWidth, foldWidthAndSpaces } from "../../../japanese/fold.ts";
import type { Numbering } from "../../../model/book.ts";

export const LONGEST_HEADING = 300;

const DIVISIONS = [
  /^第[\d一二三四五六七八九十]+編/,
  /^第[\d一二三四五六七八九十]+章|^別表 ?第\d/,
  /^第[\d一二三四五六七八九十]+節/,
  /^第\d+款/,
  /^第\d+目/,
  /^[[〔]?(?:旧|措置法|法|令){0,2}第\d+条[^。]*(?<!の)関係[\]〕]?(?:\s|$)|^第\d+条(?:の\d+)*\s\S{1,20}$|^(?:第\d+号(?:の\d)?|非課税)文書$/,
  /^[[〔].*[\]〕]$/,
];
const CHAPTER_LEVEL = 1;
const SECTION_LEVEL = 2;
const SUBSECTION_LEVEL = 3;
const ARTICLE_LEVEL = 5;
const GROUP_LEVEL = DIVISIONS.length;

/** How deep a heading such as 第9章 or 法第36条《収入金額》関係 stands in its book; undefined for other text. */
export function divisionLevel(text: string): number | undefined {
  if (text.length > LONGEST_HEADING) return undefined;
  const folded = foldWidth(text);
  const level = DIVISIONS.findIndex((pattern) => pattern.test(folded));
  return level < 0 ? undefined : level;
}

/** The headings in force at a point of a book. */
export class Outline {
  private readonly levels: (string | undefined)[] = [];

  constructor(headings: string[] = []) {
    for (const heading of headings) this.enter(heading);
  }

  enter(heading: string): void {
    const level = divisionLevel(heading) ?? GROUP_LEVEL;
    // 措通法人 divides an article into 款, where other books divide a 款 into articles.
    const isUnderArticle = level === SUBSECTION_LEVEL && this.levels[ARTICLE_LEVEL] && !this.levels[SECTION_LEVEL];
    const depth = isUnderArticle ? ARTICLE_LEVEL + 1 : level;
    if (isSameHeading(this.levels[depth], heading)) return;
    this.levels.length = depth;
    this.levels[depth] = heading;
  }

  get place(): string[] {
    return this.levels.filter((heading) => heading !== undefined);
  }

  /** The articles, or the taxable document, that the current heading is about: 36・37, 183~193, 2号文書. */
  get subject(): string | undefined {
    const heading = foldWidth(this.levels[ARTICLE_LEVEL] ?? "").replace(/《.*?》|≪.*?≫|\(\(.*?\)\)|\(.*?\)/g, "");
    const document = /^(?:第(\d+)号(の\d)?|非課税)文書$/.exec(heading);
    if (document) return document[1] ? `${document[1]}${document[2] ?? ""}号文書` : "非課税";
    const articles = [...heading.replace(/関係.*/, "").matchAll(/第(\d+)条((?:の\d+)*) ?(から|~)?/g)];
    const joined = articles.map(([, article, branch, range]) => `${article}${branch}${range ? "~" : "・"}`).join("");
    return joined.slice(0, -1) || undefined;
  }

  /** The leading part of the numbers under the current headings, as `pageScope` gives it. */
  scope(numbering: Numbering): string | undefined {
    if (numbering === "chapter" || numbering === "liquor") return undefined;
    if (numbering !== "section") return this.subject;
    const [chapter, section] = [CHAPTER_LEVEL, SECTION_LEVEL].map((level) => {
      const [, number, branch = ""] = /^第(\d+)[章節]((?:の\d+)*)/.exec(foldWidth(this.levels[level] ?? "")) ?? [];
      return number && number + branch;
    });
    return chapter && section ? `${chapter}-${section}` : chapter;
  }
}

// A page repeats its chapter's heading, which must not close the section that the contents put it in.
function isSameHeading(known: string | undefined, heading: string): boolean {
  return known !== undefined && foldWidthAndSpaces(known) === foldWidthAndSpaces(heading);
}
