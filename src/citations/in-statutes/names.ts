import { actOf } from "../../sources/egov/laws.ts";
import { LAWS } from "../law-names.ts";

// Which statute a statute names. Its drafters are exact, so a name is either certain or left alone.

/** A statute that is named but that we cannot identify, such as a former edition or a treaty. */
export const UNKNOWN = "";

export interface NamedLaw {
  start: number;
  title: string;
  /** It is 法 or 令, as an order calls its act, and so never what 同法 or 同令 means. */
  isShorthand?: boolean;
}

const ENDING = /(?:法|法律|令|規則|準則|規程|条約|協定|議定書|条例|告示|憲章|命令)$/;
const WORD = /[\p{sc=Han}ァ-ヶー]{1,40}$/u;
// Words of the sentence that run into a name.
const PROSE = /^(?:以下|当該|(?:そ?の)?他|場合|間|後|際|年|日|上|中|等|者|額|時|順次|別途|既)$/;
const FORMER = /(?:改正[前後]の|廃止前の|(?:例|効力を有するもの)とされる|効力を有する|旧|新)$/;
const CLEAR_START =
  /(?:^|[、。(\s|]|[はがを]|に?(?:おいて|ついて|より|つき)|規定する|掲げる|係る|できる|その他|うち|から|当該)$/;
const NO_STATUTE = /[方手]法$|^[旧新同本]|改正|[一二三四五六七八九十元]年|旧|措置法$|特例法$|整備法$/;

let titles: Map<string, string[]> | undefined;

/** The dictionary's titles by their last two characters, longest first. */
function titlesEnding(ending: string): string[] {
  titles ??= Map.groupBy(
    LAWS.flatMap(({ formal }) => [formal, `${formal}施行令`, `${formal}施行規則`]).sort((a, b) => b.length - a.length),
    (title) => title.slice(-2),
  );
  return titles.get(ending) ?? [];
}

/** The statute whose name ends at `end`, if a name does. `own` is the title of the one that we are reading. */
export function lawNamedBefore(text: string, end: number, own: string): NamedLaw | undefined {
  const before = text.slice(Math.max(0, end - 120), end);
  if (!ENDING.test(before.slice(-3))) return undefined;
  const word = WORD.exec(before.slice(-40))?.[0] ?? "";
  const named = (written: string, title: string): NamedLaw => {
    const ahead = before.slice(0, -written.length);
    const prefix = word.slice(0, Math.max(0, word.length - written.length));
    const isOther = FORMER.test(ahead.slice(-14)) || (prefix !== "" && !PROSE.test(prefix));
    return { start: end - written.length, title: isOther ? UNKNOWN : title };
  };
  const known = titlesEnding(before.slice(-2)).find((title) => before.endsWith(title));
  if (known && (word.length <= known.length || named(known, known).title)) return named(known, known);
  if (/この(?:法律|政令|省令)$/.test(before.slice(-4))) return { start: end - 4, title: own, isShorthand: true };
  const short = /(?:施行令|令|法)$/.exec(word)?.[0] ?? "";
  const act = actOf(own);
  const isShort = short !== "" && (word === short || PROSE.test(word.slice(0, -short.length)));
  if (isShort && act && (short === "法" || own.endsWith("規則")))
    return { ...named(short, short === "法" ? act : `${act}施行令`), isShorthand: true };
  const isWhole = !isShort && word.length > 2 && CLEAR_START.test(before.slice(0, -word.length).slice(-6));
  const isTitle =
    isWhole && /法(?:施行令|施行規則)?$/.test(word) && !NO_STATUTE.test(word) && !/^(?:当該|以下)/.test(word);
  return { start: end - word.length, title: isTitle ? word : UNKNOWN };
}

/** Whether a number that follows this text stands by itself, and not as part of some other name. */
export function standsAlone(before: string): boolean {
  const word = WORD.exec(before)?.[0];
  return word ? PROSE.test(word) && word !== "中" : !/[表欄]の$/.test(before);
}
