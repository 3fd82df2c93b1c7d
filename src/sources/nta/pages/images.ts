const GLYPH_FOLDER = /\/(?:shared\/images|category\/icon_img)\/(\w+)\//;
const DECORATION = /\/(?:spacer?|shim|left|right|open|close|getadobe|icon-[\w-]+)\.\w+$/;
const DECORATION_ALT = /^$|ひらく|とじる|Adobe|スペース|矢印|かっこ|括弧/;

/** The character that an image stands in for, "" for mere decoration, or undefined for a real figure. */
export function charactersOf(src: string, alt: string): string | undefined {
  if (DECORATION.test(src) && DECORATION_ALT.test(alt)) return "";
  // Ⓑ and B stand for different amounts in one formula.
  if (/\/maru[_-]?[a-z]\.\w+$/i.test(src) && /^[A-Z]$/.test(alt))
    return nthFrom("Ⓐ", alt.charCodeAt(0) - "A".charCodeAt(0));
  const folder = GLYPH_FOLDER.exec(src)?.[1];
  if (!folder) return undefined;
  const number = Number(/^丸?(\d+)$/.exec(alt)?.[1] ?? Number.NaN);
  if (folder === "roman" && number >= 1 && number <= 12) return nthFrom(/s\.\w+$/.test(src) ? "ⅰ" : "Ⅰ", number - 1);
  if (number >= 1 && number <= 50) return circled(number);
  return alt || (src.includes("maru") ? "○" : undefined);
}

/** Unicode has the circled numbers in three runs. */
function circled(number: number): string {
  if (number <= 20) return nthFrom("①", number - 1);
  return number <= 35 ? nthFrom("㉑", number - 21) : nthFrom("㊱", number - 36);
}

function nthFrom(first: string, offset: number): string {
  return String.fromCharCode(first.charCodeAt(0) + offset);
}
