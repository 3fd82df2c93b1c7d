import shortNames from "../../../data/short-names.json";
import { foldWidth } from "../../japanese/fold.ts";
import type { Document } from "../../model/document.ts";
import { letterheadOf } from "./pages/letterhead.ts";

// People cite one of the Agency's letters by its 発遣番号, its title or a short name. Those are its designations.
// Each is kept as a key with no space in it, which begins with one of these marks.
const NUMBER_MARK = "番:";
const NAME_MARK = "名:";
export const TITLE_MARK = "題:";

/** For each kind's label, the short names of its documents by id. */
export const SHORT_NAMES: Record<string, Record<string, string[]>> = shortNames;

const DIVISIONS =
  "課[総個所資評法消酒審料鑑軽]|直[所法資評審料源]|間[消酒]|徴[管徴]|査[調察]|官[総税企人房際会審参協]|国協";
/** A 発遣番号 in width-folded text: 課評2-74, 直審(法)25. */
export const DISPATCH_NUMBER = String.raw`(?:${DIVISIONS})(?:\([所法資源]\)-?)? ?第?\d{1,4}(?: ?- ?\d{1,4})?(?![\d-])号?`;

const TITLE_ENDING = /(?:について|\((?:法令解釈通達|事務運営指針|情報|通知|通達)\))+$/;
const SPELLINGS: Record<string, string> = {
  取扱い: "取扱",
  取り扱い: "取扱",
  および: "及び",
  ならびに: "並びに",
  または: "又は",
  かかる: "係る",
};

export function isDesignation(target: string): boolean {
  return [NUMBER_MARK, NAME_MARK, TITLE_MARK].some((mark) => target.startsWith(mark));
}

/** Numbers start again every year, so a key can add the year, or the day, on which the letter was sent. */
export function numberDesignation(number: string, when?: string): string {
  return NUMBER_MARK + number.replace(/[ 第号]|(?<=\))-/g, "") + (when ? `@${when}` : "");
}

/** The same for a title with or without its ending, its brackets and the older spellings. */
export function titleDesignation(title: string): string {
  const plain = foldWidth(title)
    .replace(/[\s「」『』]|^(?:通達)?目次\s*\//g, "")
    .replace(TITLE_ENDING, "")
    .replace(/の制定$/, "")
    .replace(/取り?扱い|および|ならびに|または|かかる/g, (word) => SPELLINGS[word] ?? word)
    .replace(/[()《》≪≫【】、,・]/g, "");
  return TITLE_MARK + plain.toUpperCase();
}

export function nameDesignation(name: string): string {
  return NAME_MARK + name.replaceAll(" ", "");
}

/** The 発遣番号 in a letter's head, each with and without its date. */
export function numbersOfLetter({ content: { blocks, issuedAt } }: Document): string[] {
  // Some pages misprint 徴徴.
  const numbers = letterheadOf(blocks).flatMap(
    (line) => line.replace("微徴", "徴徴").match(new RegExp(DISPATCH_NUMBER, "g")) ?? [],
  );
  const dates = [undefined, ...(issuedAt ? [issuedAt.slice(0, 4), issuedAt] : [])];
  return numbers.flatMap((number) => dates.map((when) => numberDesignation(number, when)));
}

/** Those of a letter, and the names that it goes by: its kind's label with its id, and its short names. */
export function designationsUnder(label: string): (document: Document) => string[] {
  return (document) => {
    const { docId, alias = docId } = document;
    const names = [`${label}${docId}`, `${label}${alias}`, ...(SHORT_NAMES[label]?.[docId] ?? [])];
    return [...designationsOfLetter(document), ...names.map(nameDesignation)];
  };
}

export function designationsOfLetter(document: Document): string[] {
  return [...numbersOfLetter(document), titleDesignation(document.content.title)];
}
