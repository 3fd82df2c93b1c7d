import { ERAS, type Era, eraNamed } from "./eras.ts";
import { inKanji, numeralValue } from "./numerals.ts";

const ERA_INITIALS = ERAS.map(({ name, letter }) => name.charAt(0) + letter).join("");
const COUNT = String.raw`\d{1,2}(?!\d)|[一二三四五六七八九十]{1,3}`;
const ERA_YEAR = new RegExp(String.raw`(令和?|平成?|昭和?|(?<![a-z])[rhs])\.?(元|${COUNT})(年?)`, "y");
const MONTH_DAY = new RegExp(String.raw`(?<=年)(${COUNT})月(${COUNT})日|(?<!年)[./](\d{1,2})[./](\d{1,2})(?!\d)`, "y");
// How the number of an official letter begins: 課法2-14, 直審3-8, 官総1-1.
const OFFICE = /[課直官徴査間]/;

/**
 * A year of an era, or a whole date, in a folded word: its typed length, and its forms with the full one first.
 * The Agency writes 令和6年, 令6年課法, 令6課法 and 令6.6.21, and people also type R6.
 */
export function eraYear(word: string, at: number): [length: number, forms: string[]] | undefined {
  if (!ERA_INITIALS.includes(word.charAt(at))) return undefined;
  ERA_YEAR.lastIndex = at;
  const [typedYear, name = "", count = "", unit] = ERA_YEAR.exec(word) ?? [];
  if (!typedYear) return undefined;
  MONTH_DAY.lastIndex = at + typedYear.length;
  const [typedDate = "", ...parts] = MONTH_DAY.exec(word) ?? [];
  const typed = typedYear + typedDate;
  const next = word.charAt(at + typed.length);
  // Alone, 令6 is an article of a cabinet order, and S2 an amount in the valuation of shares.
  const endsWord = next.trim() === "" && (name.length === 2 || /[rh]/.test(name));
  if (!unit && !typedDate && !OFFICE.test(next) && !endsWord) return undefined;

  const era = (eraNamed(name) as Era).name;
  const value = count === "元" ? 1 : numeralValue(count);
  const [year, kanjiYear] = value === 1 ? ["元", "元"] : [value, inKanji(value)];
  const short = [era + year, era.charAt(0) + year];
  const [month, day] = parts.filter(Boolean).map(numeralValue);
  // A form that ends in a digit would also match a longer number, unless more of the word follows.
  const forms =
    month && day
      ? [
          ...short.map((start) => `${start}年${month}月${day}日`),
          `${era}${kanjiYear}年${inKanji(month)}月${inKanji(day)}日`,
          ...(day > 3 || next ? short.map((start) => `${start}.${month}.${day}`) : []),
        ]
      : [...short.map((start) => `${start}年`), ...(OFFICE.test(next) ? short : [`${era}${kanjiYear}年`])];
  return [typed.length, [...new Set([...forms, typed])]];
}
