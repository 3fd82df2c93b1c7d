import type { Tax } from "../../../model/taxes.ts";

/**
 * How a book numbers its clauses:
 * `section` chapter-section-item (9-2-32); `article` by the statute's article (36-30, 42の4(1)-1);
 * `running` through the book (25, 25-2); `restarting` from 1 under each article, which we put in front (47-5);
 * `stamp` 第4条, then from 1 under each taxable document (2号文書-1).
 */
export type Numbering = "section" | "article" | "running" | "restarting" | "stamp";

export interface Book {
  abbr: string;
  formal: string;
  aliases?: string[];
  /** The name that practitioners use for several books at once. */
  family?: string;
  numbering: Numbering;
  /** The act that 法 means in this book, and that it interprets. */
  act: string;
  /** Set where the book interprets something other than an act and its two orders. */
  baseLaws?: [first: string, ...others: string[]];
  taxes: Tax[];
  /** The table of contents, under /law/tsutatsu/. */
  contents: string;
  /** The index of its amendments, under /law/tsutatsu/. */
  amendments?: string;
  /** Folders of earlier editions that the contents still link to. */
  superseded?: RegExp;
  /** Loaded by `download tsutatsu`, and fetched on demand. */
  basic?: boolean;
  example: string;
}

const SPECIAL_MEASURES = { family: "措通", numbering: "article", act: "租税特別措置法" } as const;

/** Articles of 措置法 whose circulars are other books than our six: 寄附, 連結納税, and 地価税 onwards. */
export const OTHER_SPECIAL_MEASURES = ["40", "68の8~68の112", "71~98"];

export const BOOKS: Book[] = [
  {
    abbr: "消基通",
    formal: "消費税法基本通達",
    aliases: ["消費税基本通達"],
    numbering: "section",
    act: "消費税法",
    taxes: ["shohi"],
    contents: "kihon/shohi/01.htm",
    amendments: "kihon/shohi/kaisei/kaisei_a.htm",
    superseded: /\/shohi\/\d{8}\//,
    basic: true,
    example: "5-1-9",
  },
  {
    abbr: "所基通",
    formal: "所得税基本通達",
    aliases: ["所得税法基本通達"],
    numbering: "article",
    act: "所得税法",
    taxes: ["shotoku", "gensen", "joto"],
    contents: "kihon/shotoku/01.htm",
    amendments: "kihon/shotoku/kaisei/kaisei_a.htm",
    basic: true,
    example: "34-1",
  },
  {
    abbr: "法基通",
    formal: "法人税基本通達",
    aliases: ["法人税法基本通達"],
    numbering: "section",
    act: "法人税法",
    taxes: ["hojin"],
    contents: "kihon/hojin/01.htm",
    amendments: "kihon/hojin/kaisei/kaisei_a.htm",
    basic: true,
    example: "9-2-32",
  },
  {
    abbr: "相基通",
    formal: "相続税法基本通達",
    aliases: ["相続税基本通達"],
    numbering: "article",
    act: "相続税法",
    taxes: ["sozoku", "zoyo"],
    contents: "kihon/sisan/sozoku2/01.htm",
    amendments: "kihon/sisan/sozoku/kaisei/kaisei_a.htm",
    basic: true,
    example: "3-1",
  },
  {
    abbr: "評基通",
    formal: "財産評価基本通達",
    aliases: ["評価通達", "評価基本通達", "財基通", "財産評価通達"],
    numbering: "running",
    act: "相続税法",
    taxes: ["hyoka", "sozoku", "zoyo"],
    contents: "kihon/sisan/hyoka_new/01.htm",
    amendments: "kihon/sisan/hyoka/kaisei/kaisei_a.htm",
    example: "25-2",
  },
  {
    ...SPECIAL_MEASURES,
    abbr: "措通法人",
    formal: "租税特別措置法関係通達（法人税編）",
    taxes: ["hojin"],
    contents: "kobetsu/hojin/sochiho/750214/01.htm",
    amendments: "kobetsu/hojin/sochiho/kaisei/kaisei3.htm",
    example: "61の4(1)-1",
  },
  {
    ...SPECIAL_MEASURES,
    abbr: "措通所得",
    formal: "租税特別措置法に係る所得税の取扱いについて",
    taxes: ["shotoku"],
    contents: "kobetsu/shotoku/sochiho/801226/sinkoku/01.htm",
    amendments: "kobetsu/shotoku/sochiho/kaisei/kaisei2.htm",
    example: "41-1",
  },
  {
    ...SPECIAL_MEASURES,
    abbr: "措通譲渡",
    formal: "租税特別措置法（山林所得・譲渡所得関係）の取扱いについて",
    taxes: ["joto"],
    contents: "kobetsu/shotoku/sochiho/710826/sanrin/sanjyou/01.htm",
    amendments: "kobetsu/shotoku/sochiho/kaisei/kaisei3.htm",
    example: "33の3-2",
  },
  {
    ...SPECIAL_MEASURES,
    abbr: "措通相続",
    formal: "租税特別措置法（相続税法の特例関係）の取扱いについて",
    taxes: ["sozoku", "zoyo"],
    contents: "kobetsu/sozoku/sochiho/080708/01.htm",
    amendments: "kobetsu/sozoku/sochiho/kaisei/kaisei4.htm",
    example: "69の4-7",
  },
  {
    ...SPECIAL_MEASURES,
    abbr: "措通株式",
    formal: "租税特別措置法（株式等に係る譲渡所得等関係）の取扱いについて",
    taxes: ["joto", "shotoku"],
    contents: "kobetsu/shotoku/sochiho/020624/sanrin/01.htm",
    amendments: "kobetsu/shotoku/sochiho/kaisei/kaisei5.htm",
    superseded: /\/1273_1\//,
    example: "37の10-1",
  },
  {
    ...SPECIAL_MEASURES,
    abbr: "措通源泉",
    formal: "租税特別措置法に係る所得税の取扱い（源泉所得税関係）について",
    taxes: ["gensen"],
    contents: "kobetsu/shotoku/sochiho/880331/gensen/58/01.htm",
    amendments: "kobetsu/shotoku/sochiho/kaisei/kaisei1.htm",
    example: "3の3-1",
  },
  {
    abbr: "印基通",
    formal: "印紙税法基本通達",
    aliases: ["印紙税基本通達"],
    numbering: "stamp",
    act: "印紙税法",
    taxes: ["inshi"],
    contents: "kihon/inshi/mokuji.htm",
    amendments: "kihon/inshi/kaisei/kaisei_b.htm",
    example: "2号文書-1",
  },
  {
    abbr: "耐通",
    formal: "耐用年数の適用等に関する取扱通達",
    aliases: ["耐用年数通達", "耐用年数取扱通達"],
    numbering: "section",
    act: "法人税法",
    baseLaws: ["減価償却資産の耐用年数等に関する省令", "法人税法", "法人税法施行令"],
    taxes: ["hojin", "shotoku"],
    contents: "kobetsu/sonota/700525/01.htm",
    example: "1-1-1",
  },
  {
    abbr: "通基通",
    formal: "国税通則法基本通達",
    aliases: ["国税通則法基本通達（徴収部関係）", "通則法基本通達"],
    numbering: "restarting",
    act: "国税通則法",
    taxes: ["choshu"],
    contents: "kihon/tsusoku/mokuji.htm",
    amendments: "kihon/tsusoku/kaisei/kaisei.htm",
    example: "5-1",
  },
  {
    abbr: "徴基通",
    formal: "国税徴収法基本通達",
    aliases: ["徴収法基本通達", "徴収基本通達"],
    numbering: "restarting",
    act: "国税徴収法",
    taxes: ["choshu"],
    contents: "kihon/chosyu/index.htm",
    amendments: "kihon/chosyu/kaisei/kaisei.htm",
    example: "47-5",
  },
];

export function bookByAbbr(abbr: string): Book | undefined {
  return BOOKS.find((book) => book.abbr === abbr);
}

/** One book, or all the books of a family. */
export function booksNamed(abbr: string): Book[] {
  return BOOKS.filter((book) => book.abbr === abbr || book.family === abbr);
}

export function baseLaws(book: Book): [first: string, ...others: string[]] {
  return book.baseLaws ?? [book.act, `${book.act}施行令`, `${book.act}施行規則`];
}

export function contentsPath({ contents }: Book): string {
  return `/law/tsutatsu/${contents}`;
}

/** What a message calls one book, or the books of a family. */
export function nameOfBooks(books: Book[]): string {
  return (books.length === 1 ? books[0]?.formal : books[0]?.family) ?? "通達";
}
