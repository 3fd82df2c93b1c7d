import { fileNameOf } from "../../../support/paths.ts";

// The Agency sets circled numbers, units, operators and rare kanji as small images.

/** Images that the whole site shares. Their names are right, and their alt texts are often wrong. */
const SHARED_IMAGE = /\/(?:shared\/images|category\/icon_img)\/(?:(\w+)\/)?[^/]+$/;
const CIRCLED_FOLDERS = ["decimal", "no_img"];
const CIRCLED_KANA = table({ i: "㋑", ro: "㋺", ha: "㋩", ni: "㋥", ho: "㋭", he: "㋬", to: "㋣" });
const SHARED_BY_NAME = table({
  hoten: "補塡",
  jyuten: "充塡",
  ten: "塡",
  hashigodaka: "髙",
  saki: "﨑",
  kage: "蔭",
  m2: "㎡",
  m3: "㎥",
  maru: "○",
  triangle: "△",
  kakko_l: "（",
  kakko_r: "）",
});

/** An image in a page's own folder is known by its alt text, which reads the character aloud. */
const BY_READING = table({
  かける: "×",
  わる: "÷",
  たす: "＋",
  プラス: "＋",
  ひく: "－",
  マイナス: "－",
  イコール: "＝",
  てん: "塡",
  まるしょう: "㊣",
  丸優: "○優",
  イ: "㋑",
  ロ: "㋺",
  ハ: "㋩",
  ニ: "㋥",
  ホ: "㋭",
  ヘ: "㋬",
  ト: "㋣",
});
/** Readings that need the file's name as well: はい also labels an arrow, and ずさん reads two kanji for one. */
const BY_NAME_AND_READING = table({
  "hai はい": "癈",
  "san ずさん": "撰",
  "ten 充填": "塡",
  "sankaku マイナス": "△",
  "blank ": "（空欄）",
});
const WRITTEN_AS_IT_LOOKS =
  /^(?:[()（）〔〕［］｛｝×÷＋－＝≦≧＜＞→○△□]|（空欄）|の\d|(?:キロ|ミリ)?(?:リットル|メートル|グラム))$/;

const DECORATION = /^(?:spacer?|shim|line|left|right|open|close|getadobe|ico?n-[\w-]+|(?:l|r|left|right)_\w+)$/;
const DECORATION_ALT = /^$|ひらく|とじる|Adobe|スペース|矢印|かっこ|括弧/;

/** The characters that an image stands for, "" for mere decoration, or undefined for a real figure. */
export function charactersOf(src: string, alt: string): string | undefined {
  const name = fileNameOf(src).replace(/\.\w+$/, "");
  if (DECORATION.test(name) && DECORATION_ALT.test(alt)) return "";
  const shared = SHARED_IMAGE.exec(src);
  const folder = shared?.[1];
  if (folder) return sharedCharacters(folder, name) ?? ownCharacters(name, alt) ?? (alt || undefined);
  return ownCharacters(name, alt);
}

function sharedCharacters(folder: string, name: string): string | undefined {
  // The pieces of a tall bracket.
  if (folder === "buhin") return "";
  const number = Number.parseInt(name, 10);
  if (folder === "roman") return roman(number, name.endsWith("s"));
  if (!CIRCLED_FOLDERS.includes(folder)) return SHARED_BY_NAME.get(name) ?? SHARED_BY_NAME.get(stemOf(name));
  // 22_2 is the branch number 22の2, which its alt text gives.
  if (number > 0) return /^\d+[-_]\d/.test(name) ? undefined : circled(number);
  return /^[a-z]$/.test(stemOf(name)) ? circledLetter(name.toUpperCase()) : CIRCLED_KANA.get(stemOf(name));
}

/** A number or letter counts only where the file's name agrees with it: 1 could also be the title of a figure. */
function ownCharacters(name: string, alt: string): string | undefined {
  const [, digits, branch = ""] = /^(?:丸|まる)?(\d{1,2})(の\d)?$/.exec(alt.normalize("NFKC")) ?? [];
  const [, prefix, named] = /^(roma|maru_?|rnd_|image)?(\d+)(?:[-_]\w)?$/.exec(name) ?? [];
  const number = Number(digits);
  if (number > 0 && (number === Number(named) || /^[丸ま]/.test(alt)))
    return prefix === "roma" ? roman(number, false) : circled(number) + branch;
  // Ⓑ and B stand for different amounts in one formula.
  if (/^(?:maru[_-]?|0)?([a-z])(?:_\w)?$/i.exec(name)?.[1]?.toUpperCase() === alt.toUpperCase())
    return circledLetter(alt);
  if (WRITTEN_AS_IT_LOOKS.test(alt)) return alt;
  return BY_NAME_AND_READING.get(`${stemOf(name)} ${alt}`) ?? BY_READING.get(alt);
}

/** Without the ending that tells sizes and colours apart: ten13, hoten_h2. */
function stemOf(name: string): string {
  return name.replace(/[\d_].*/, "");
}

/** Unicode has the circled numbers in three runs, up to 50. Past that, the Agency's own plain text says 丸51. */
function circled(number: number): string {
  if (number <= 20) return nthFrom("①", number - 1);
  if (number <= 35) return nthFrom("㉑", number - 21);
  return number <= 50 ? nthFrom("㊱", number - 36) : `丸${number}`;
}

function circledLetter(letter: string): string {
  const offset = letter.toUpperCase().charCodeAt(0) - "A".charCodeAt(0);
  return nthFrom(letter === letter.toUpperCase() ? "Ⓐ" : "ⓐ", offset);
}

function roman(number: number, isSmall: boolean): string | undefined {
  return number >= 1 && number <= 12 ? nthFrom(isSmall ? "ⅰ" : "Ⅰ", number - 1) : undefined;
}

function nthFrom(first: string, offset: number): string {
  return String.fromCharCode(first.charCodeAt(0) + offset);
}

function table(entries: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(entries));
}
