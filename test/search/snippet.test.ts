import { expect, test } from "bun:test";
import fc from "fast-check";
import { fold } from "../../src/japanese/fold.ts";
import { spellingOf } from "../../src/japanese/spelling.ts";
import { highlighter, snippetOf } from "../../src/search/snippet.ts";

const snippet = (text, words, width = 80) =>
  snippetOf(text, highlighter(words.split(" ").map((word) => spellingOf(fold(word)))), width);

test.each([
  ["その寄附金の額", "寄付金", "その<b>寄附金</b>の額"],
  ["ｿﾌﾄｳｴｱ……50㎡のＮＩＳＡ口座", "nisa ソフトウェア", "<b>ｿﾌﾄｳｴｱ</b>……50㎡の<b>ＮＩＳＡ</b>口座"],
  ["ﾃﾞｰﾀと㎡の補塡", "補てん", "ﾃﾞｰﾀと㎡の<b>補塡</b>"],
  ["<b>A&B</b>の役員", "役員", "&lt;b&gt;A&amp;B&lt;/b&gt;の<b>役員</b>"],
  ["その取扱いと買換えは", "取り扱い 買い替え", "その<b>取扱い</b>と<b>買換え</b>は"],
  ["提出した", "提出", "<b>提出</b>した"],
  ["役員給与", "役員 給与", "<b>役員給与</b>"],
])("%s shows the Agency's own spelling of %s", (text, words, expected) => {
  expect(snippet(text, words)).toBe(expected);
});

test("the window goes where the most different words are", () => {
  const text = `役員${"あ".repeat(200)}役員の退職${"い".repeat(200)}`;
  expect(snippet(text, "役員 退職")).toMatch(/^…あ+<b>役員<\/b>の<b>退職<\/b>い+…$/);
});

test("a snippet is a well-formed piece of its text with balanced marks", () => {
  const text = fc
    .array(fc.constantFrom(..."役員𠮷㎡ｶﾞa<&"), { maxLength: 120, size: "max" })
    .map((chars) => chars.join(""));
  fc.assert(
    fc.property(text, (source) => {
      const shown = snippet(source, "役員 ガ m", 40);
      expect(shown.isWellFormed()).toBe(true);
      expect(shown).toMatch(/^(?:[^<>]|<b>[^<>]+<\/b>)*$/u);
      expect(source).toContain(
        shown
          .replace(/<\/?b>|…/g, "")
          .replaceAll("&lt;", "<")
          .replaceAll("&amp;", "&"),
      );
    }),
    { seed: 4, numRuns: 500 },
  );
});

test("a pair of kanji from a question marks the whole word that it stands in", () => {
  const marks = highlighter([], ["医療", "療費", "費控", "控除"].map(spellingOf));
  expect(snippetOf("医療費又は所得控除の額", marks, 80)).toBe("<b>医療費</b>又は<b>所得控除</b>の額");
});
