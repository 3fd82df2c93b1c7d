import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { readCitations } from "../../src/citations/read.ts";
import { defaultsOf } from "../../src/citations/shorthand.ts";
import { BOOKS, bookByAbbr } from "../../src/sources/nta/circulars/books.ts";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";

function short(citation) {
  const range = citation.through ? `..${citation.through}` : "";
  if (citation.type === "document") return `No.${citation.docId}`;
  if (citation.type === "clause") return `${citation.book ?? `?${citation.name}`}${citation.number}${range}`;
  const place = citation.appendix ?? [citation.article, citation.paragraph, citation.item].filter(Boolean).join("/");
  return `${citation.isVague ? "?" : ""}${citation.name}${place}${range}`;
}

const read = (text, context) => readCitations(text, context).map(short).join(" ");
const inBook = (abbr) => ({ ...defaultsOf(bookByAbbr(abbr).taxes, bookByAbbr(abbr)), book: bookByAbbr(abbr) });

describe("clauses", () => {
  test.each([
    ["法基通９－２－３２", "法基通9-2-32"],
    ["法人税基本通達の9-2-32(1)による", "法基通9-2-32"],
    ["法人税基本通達（9-2-32）、消基通：5-1-1", "法基通9-2-32 消基通5-1-1"],
    ["所基通36-30、36-50、37-17～19", "所基通36-30 所基通36-50 所基通37-17..37-19"],
    ["所基通36・37共-1､36-30", "所基通36・37共-1 所基通36-30"],
    ["所基通30-1、23～35共5の2", "所基通30-1"],
    ["所基通49-30の6から49-30の12まで", "所基通49-30の6..49-30の12"],
    ["法基通9-2-9の2から分かる", "法基通9-2-9の2"],
    ["法基通9-2-9の2つの要件", "法基通9-2-9"],
    ["所基通190-1年末調整", "所基通190-1"],
    ["法基通9-2-32、2026-04-01、", "法基通9-2-32"],
    ["法基通9-2-32、03-1234-5678", "法基通9-2-32"],
    ["評基通25、5年後", "評基通25"],
    ["財産評価基本通達 3つの方式", ""],
    ["「財産評価基本通達（法令解釈通達）」の27-3", "評基通27-3"],
    ["「相続税法基本通達の全部改正について」通達11の2-10", "相基通11の2-10"],
    ["徴基通第47条関係5、措通33の3-2", "徴基通47-5 措通33の3-2"],
    ["租税特別措置法関係通達（法人税編）の61の4(1)-1", "措通法人61の4(1)-1"],
    ["租税特別措置法関係通達（連結納税編）68の88-1", "?租税特別措置法関係通達(連結納税編)68の88-1"],
    ["印基通第23条第2号、別表第一第1号の2文書の2、別表第二", "印基通23 印基通1の2号文書-2 印基通別表第2"],
    ["評基通付表1と耐通付表7(2)と所基通附則", "評基通付表1 耐通付表7(2) 所基通附則"],
    ["法人税基本通達第9章第2節9-2-32、消基通第5-1-1", "法基通9-2-32 消基通5-1-1"],
    ["所基通36-21や37-1", "所基通36-21 所基通37-1"],
    ["法基通9-2-32がある。9-2-33では、資料3-1-2と内線9-1-1", "法基通9-2-32 法基通9-2-33"],
    ["評価通達第999項、財産評価基本通達178項及び179項", "評基通999 評基通178 評基通179"],
    ["評価通達総則6項と評価通達第1章総則第5項、評基通25の2", "評基通6 評基通5 評基通25-2"],
    ["評価通達185の1株当たり、評価通達一覧、評価通達8章", "評基通185"],
    ["所基通36、37共-99と所基通36.37共-1", "所基通36・37共-99 所基通36・37共-1"],
    ["所基通36-30、37共-1", "所基通36-30 所基通37共-1"],
    ["所基通23-35共-6", "所基通23~35共-6"],
    ["法基通九－二－九九、九ー二ー三十二", "法基通9-2-99 法基通9-2-32"],
    ["法基通9.2.32、9.2.33", "法基通9-2-32 法基通9-2-33"],
    ["消基通5-1-1・2・7・8", "消基通5-1-1 消基通5-1-2 消基通5-1-7 消基通5-1-8"],
    ["所基通36-30、1.5の割合", "所基通36-30"],
    ["法基通9-2-32/9-2-99", "法基通9-2-32 法基通9-2-99"],
    ["所基通36－38ノ9、36-38の二、36-30の一部", "所基通36-38の9 所基通36-38の2 所基通36-30"],
    ["法\u2f08税基本通達9-2-96", "法基通9-2-96"],
    ["印基通別表1第2号文書の1", "印基通2号文書-1"],
    ["評基通24-2の9、徴基通47-5の9、評基通188-2の1株", "評基通24-2の9 徴基通47-5の9 評基通188-2"],
    ["旧法基通9-3-5", "?旧法人税基本通達9-3-5"],
    ["財産評価基本通達による。同通達209、また同168", "評基通209 評基通168"],
    ["法人税基本通達（以下「基本通達」という。）を見る。基本通達9-4-1", "法基通9-4-1"],
  ])("%s", (text, expected) => expect(read(text)).toBe(expected));

  test.each([
    ["所基通", "記念品は36－21及び36－22による。", "所基通36-21 所基通36-22"],
    ["所基通", "（平19年課法2-3、昭63直所3-3改正）", ""],
    ["所基通", "電話 03-1234-5678、2026-04-01", ""],
    ["相基通", "「別の取扱いについて」6の2－11", ""],
    ["相基通", "「評価基本通達」\nの188-2", "評基通188-2"],
    ["評基通", "14≪路線価≫の定めにより100分の20", "評基通14"],
    ["法基通", "法第34条及び令第69条", "法人税法34 法人税法施行令69"],
    ["相基通", "所基通137の2－4((見本))（137の3－2で準用）による。32－1", "所基通137の2-4 所基通137の3-2 相基通32-1"],
    ["所基通", "該当する場合法第104条", "所得税法104"],
    ["措通法人", "その承認後措置法令第39条の7", "租税特別措置法施行令39の7"],
    ["耐通", "資産についての省令第3条", "減価償却資産の耐用年数等に関する省令3"],
    ["耐通", "見本に関する省令第3条", "見本に関する省令3"],
    ["耐通", "省令第3条", "減価償却資産の耐用年数等に関する省令3"],
    ["措通所得", "措置法第10条及び法第42条", "租税特別措置法10 所得税法42"],
  ])("inside %s: %s", (book, text, expected) => expect(read(text, inBook(book))).toBe(expected));
});

describe("statutes", () => {
  test.each([
    ["所法36①二、37、所令84の2", "所得税法36/1/2 所得税法37 所得税法施行令84の2"],
    ["所法23～28", "所得税法23..28 所得税法28"],
    ["民法第九百条第四号", "民法900/4"],
    ["消費税法第2条第1項第8号イ、ロ、第4条", "消費税法2/1/8 消費税法4"],
    ["相続税法第21 条の11 の２、第21の15第１項", "相続税法21の11の2 相続税法21の15/1"],
    ["相法第33条又は通則法第35条", "相続税法33 国税通則法35"],
    ["所得税法令第105条、通則規則第1条", "所得税法施行令105 国税通則法施行規則1"],
    ["会社法第499条（信用金庫法第63条の場合を含む。）、第500条", "会社法499 信用金庫法63 会社法500"],
    ["所法9、森林法の規定による同法第11条", "所得税法9 森林法11"],
    ["民法第1条と措令第2条の場合の同法第3条", "民法1 租税特別措置法施行令2 民法3"],
    ["借地借家法（平成3年法律第90号。以下「法」という。）による。\n法第24条", "借地借家法24"],
    ["(1) 法 税理士法をいう。\n法第30条、法施行規則第1条", "税理士法30 税理士法施行規則1"],
    ["農業動産信用法第4条", "農業動産信用法4"],
    ["規定により支払われる手当や賃金の確保に関する法律第7条", "賃金の確保に関する法律7"],
    ["その年において女性の活躍に関する法律第9条", "女性の活躍に関する法律9"],
    ["日・シンガポ-ル租税協定第11条", "日・シンガポール租税協定11"],
    ["海上運送法第2条、改正後法第3条", "海上運送法2 ?改正後法3"],
    ["法第24条", "?法24"],
    ["これは景観の保全に関する法律第3条による", "景観の保全に関する法律3"],
    ["平成19年政令第82号附則第12条、第13条", "平成19年政令第82号附則第12条 平成19年政令第82号附則第13条"],
    ["印紙税法別表第一課税物件表の適用に関する通則2、3", "印紙税法別表第一課税物件表の適用に関する通則2 印紙税法通則3"],
    ["昭和40年法律第33号、この方法3つ、関係法令1件", ""],
  ])("%s", (text, expected) => expect(read(text)).toBe(expected));
});

describe("tax answers", () => {
  test.each([
    ["タックスアンサーNo.1211-1、1120を参照", "No.1211-1 No.1120"],
    ["タックスアンサー「No.1120 医療費」、上記No.1122", "No.1120 No.1122"],
    ["タックスアンサー No.11200", "No.11200"],
    ["請求書No.1120、請求書（No.1120）、注文番号: No.1120、Invoice No. 1120", ""],
    ["コード1120、No.2026-04-01", ""],
  ])("%s", (text, expected) => expect(read(text)).toBe(expected));

  test("among themselves", () =>
    expect(read("コード1120を参照\n1122 医療費\n2026年分", { inTaxAnswer: true })).toBe("No.1120 No.1122"));
});

describe("any text", () => {
  const pieces = "法基通 所法 同法 同通達 No. 第 条 項 の - 、 ~ から ( ) 《 》 「 」 別表 附則 1 36 1120 一 \n".split(
    " ",
  );
  const context = fc.constantFrom({}, { inTaxAnswer: true }, ...BOOKS.map(({ abbr }) => inBook(abbr)));

  function spansAreInOrder(text, within) {
    let end = 0;
    for (const citation of readCitations(text, within)) {
      expect(citation.start).toBeGreaterThanOrEqual(end);
      expect(citation.end).toBeGreaterThan(citation.start);
      end = citation.end;
    }
    expect(end).toBeLessThanOrEqual(text.length);
  }

  test("gives spans that are in order and apart", () => {
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((all) => all.join(""));
    fc.assert(fc.property(text, context, spansAreInOrder), { seed: 1, numRuns: 3000 });
  });

  test("reads a clause whatever its width and the prose round it", () => {
    const wide = (text) => text.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));
    const number = fc.array(fc.integer({ min: 1, max: 99 }), { minLength: 3, maxLength: 3 });
    const prose = fc.constantFrom("", "これは", "。", "（", "から見て", "\n", "参照");
    const holds = (parts, before, after, isWide) => {
      const text = `${before}法基通${parts.join("-")}${after}`;
      expect(read(isWide ? wide(text) : text)).toBe(`法基通${parts.join("-")}`);
    };
    fc.assert(fc.property(number, prose, prose, fc.boolean(), holds), { seed: 2, numRuns: 300 });
  });

  test.skipIf(!hasReplica)(
    "survives cuts and insertions in the Agency's text",
    async () => {
      const corpus = corpusOf((await replicaWorkspace()).db, ["qa"]);
      const mutated = fc
        .tuple(fc.nat(corpus.length - 1), fc.nat(200), fc.nat(5), fc.constantFrom(...pieces))
        .map(([index, at, cut, piece]) => {
          const text = corpus[index].text.slice(-400);
          return text.slice(0, -at - cut - 1) + piece + text.slice(-at - 1);
        });
      fc.assert(fc.property(mutated, context, spansAreInOrder), { seed: 3, numRuns: 1000 });
    },
    120_000,
  );
});
