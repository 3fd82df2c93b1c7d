const UNITS = Object.entries({ 兆: 1e12, 億: 1e8, 万: 1e4, 千: 1e3, 百: 100, 十: 10 }).map(
  ([unit, size]) => [size, unit] as const,
);

/** 12345 as 12,345, without loading ICU's locale data. */
export function withCommas(count: number | string): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A number in digits or in kanji. */
export function numeralValue(numeral: string): number {
  if (/^\d/.test(numeral)) return Number(numeral);
  let total = 0;
  let digits = 0;
  for (const char of numeral) {
    const power = "十百千".indexOf(char);
    if (power >= 0) total += (digits || 1) * 10 ** (power + 1);
    digits = power >= 0 ? 0 : digits * 10 + "一二三四五六七八九".indexOf(char) + 1;
  }
  return total + digits;
}

/** A whole number above 0 as statutes write it: 千五百万, with no 一 before 十, 百 or 千. */
export function inKanji(value: number): string {
  const [size, unit] = UNITS.find(([each]) => value >= each) ?? [];
  if (!size) return "一二三四五六七八九".charAt(value - 1);
  const count = Math.floor(value / size);
  return (count === 1 && size < 1e4 ? "" : inKanji(count)) + unit + inKanji(value % size);
}

/** A text with its kanji numerals in digits. */
export function withDigits(text: string): string {
  return text.replace(/[〇一二三四五六七八九十百千]+/g, (numeral) => String(numeralValue(numeral)));
}

/** A text with its numbers padded, so that it sorts by their values. */
export function sortable(text: string, width = 4): string {
  return text.replace(/\d+/g, (digits) => digits.padStart(width, "0"));
}

/** 12の8 and 号 as 第12号の8. Each end of a range gets the unit. */
export function withUnit(number: string, unit: "条" | "項" | "号"): string {
  return number.replace(/(?<=^|~)\d+/g, `第$&${unit}`);
}
