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

/** A number from 1 to 99 in kanji. */
export function inKanji(value: number): string {
  const digit = (each: number): string => "一二三四五六七八九".charAt(each - 1);
  const tens = Math.floor(value / 10);
  return (tens > 1 ? digit(tens) : "") + (tens > 0 ? "十" : "") + digit(value % 10);
}
