import { expect, test } from "bun:test";
import { fold } from "../../src/japanese/fold.ts";
import { spellingOf, spellingPattern } from "../../src/japanese/spelling.ts";

const finds = (word, text) => new RegExp(spellingPattern(spellingOf(fold(word)))).test(fold(`その${text}について`));

test.each([
  "取り扱い 取扱い 取扱",
  "見積もり 見積り 見積",
  "見積もり書 見積書",
  "貸し倒れ 貸倒れ 貸倒",
  "貸し倒れ引き当て金 貸倒引当金",
  "差し押さえ 差押え",
  "売り上げ割り戻し 売上割戻し",
  "手続き 手続",
  "引き継ぎ 引継ぎ 引継",
  "引っ越し 引越し 引越",
  "貸し家 貸家",
  "サーバー サーバ",
  "障がい者 障害者",
  "三か月 3ヶ月",
  "掛け金 掛金",
  "未払い金 未払金",
  "預かり金 預り金",
  "ソフトウェア ソフトウエア ｿﾌﾄｳｪｱ",
  "コンピューター コンピュータ",
  "寄付金 寄附金",
  "補填 補塡 補てん",
  "6ヶ月 6か月 ６カ月 6箇月 6ケ月 6ヵ月",
  "1000万円 1,000万円 １，０００万円",
  "e-Tax ｅ－Ｔａｘ E-TAX",
  `ガソリン ${"ガソリン".normalize("NFD")} ｶﾞｿﾘﾝ ガソ\u200bリン`,
])("each of %s finds the others", (spellings) => {
  for (const word of spellings.split(" "))
    for (const text of spellings.split(" ")) expect(finds(word, text), `${word} in ${text}`).toBe(true);
});

test.each([
  ["預り金", "預金"],
  ["預金", "預かり金"],
  ["社内預金", "社内預り金"],
  ["限り", "期限"],
  ["繰上げ", "繰下げ"],
  ["ビール", "ビル"],
  ["ビル", "ビール"],
  ["IC", "Economic"],
  ["ほか所得", "ほカ所得"],
  ["1.5", "15"],
])("%s is another word than %s", (word, text) => {
  expect(finds(word, text)).toBe(false);
});
