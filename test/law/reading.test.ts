import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { readStatuteLinks } from "../../src/citations/in-statutes/read.ts";
import { readStatuteReference } from "../../src/citations/statutes.ts";
import { article, item, mainProvision, statutePages } from "../../src/demo/statutes.ts";
import { UnreadablePage } from "../../src/formats/unreadable.ts";
import { inKanji, numeralValue } from "../../src/japanese/numerals.ts";
import { describe as inWords } from "../../src/library/statutes/match.ts";
import { plainText } from "../../src/model/wording.ts";
import { documentsIn } from "../../src/sources/egov/documents.ts";

const read = (xml, abbr = "法令") => [...documentsIn(Buffer.from(xml), { abbr, id: "340CO0000000097" }, "/xml")];
const law = (body) => `<Law><LawBody>${body}</LawBody></Law>`;

describe("citations as people write them", () => {
  test.each([
    [
      "法人税法第34条",
      "法法34",
      "法法３４",
      "法法 34条",
      "法人税法第三十四条",
      "法人税法 第 34 条",
      "法法§34",
      "「法人税法34条」",
      "法人税法（昭和四十年法律第三十四号）第三十四条（役員給与の損金不算入）",
    ],
    [
      "法人税法第34条第2項",
      "法法34②",
      "法人税法34条2項",
      "法法34Ⅱ",
      "法法34(2)",
      "法法34⑵",
      "法人税法第34条第2項ただし書",
      "法法34 第2項",
    ],
    [
      "法人税法第34条第1項第3号イ(1)",
      "法法34①三イ(1)",
      "法法34Ⅰ③イ（１）",
      "法人税法34条1項3号ｲ⑴",
      "法法34 第1項 第3号 イ(1)",
    ],
    [
      "法人税法第2条第12号の8",
      "法法2十二の八",
      "法法2条12号の8",
      "法人税法第二条第十二号の八",
      "法法2条12の8号",
      "法法2条12号ノ8",
    ],
    [
      "租税特別措置法第42条の4第21項",
      "措法42の4㉑",
      "措置法42条の4第21項",
      "租特法第42の4条21項",
      "措法42-4㉑",
      "措法42ノ4㉑",
      "措法42条ノ4㉑",
      "租税特別措置法第四十二条ノ四第二十一項",
    ],
    ["法人税法施行令第70条", "法令70", "法人税法 施行令70条", "法人税法令70", "340CO0000000097 70"],
    [
      "消費税法附則（平成28年法律第15号）第52条",
      "消法平28法15附則52",
      "消法附則52（平28法15）",
      "消費税法 附則（平成二八年三月三一日法律第一五号）第五十二条",
    ],
    ["消費税法附則第52条（平28年改正）", "平成28年改正消費税法附則52条", "消法H28改正法附則52"],
    ["印紙税法別表第一", "印法課税物件表"],
    ["競馬法第1条", "競馬法1条"],
  ])("%s", (expected, ...forms) => {
    for (const form of [expected, ...forms]) {
      const reference = readStatuteReference(form);
      expect([form, reference && inWords(reference) + reference.labels.join("")]).toEqual([form, expected]);
    }
  });

  test("a run of circled numbers keeps every paragraph", () => {
    expect(readStatuteReference("法法34①②")).toMatchObject({ number: "34", labels: ["第1項"], otherParagraphs: [2] });
  });

  test.each([
    "法基通9-2-32",
    "所基通36-30",
    "法人税法基本通達9-2-32",
    "No.1120",
    "同法第3条",
    "旧法人税法35",
    "法律第34号",
    "法法34、35",
    "定額法",
    "法人税 34",
    "措置法通達33-1",
  ])("%s is not one", (text) => expect(readStatuteReference(text)).toBeUndefined());

  test("numbers survive being written in kanji", () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 9999 }), (value) => numeralValue(inKanji(value)) === value),
      { seed: 1 },
    );
    expect([10_000, 1_950_000, 150_000_000].map(inKanji)).toEqual(["一万", "百九十五万", "一億五千万"]);
  });
});

describe("SPEC-NTA-LAW-016 references inside a statute", () => {
  /** The links of an item in the second paragraph of 第10条 of 法人税法施行令. */
  function linksOf(text) {
    const items = [item("1", "見本"), item("2", text), item("2_2", "見本")];
    const articles = [
      article("8", "", "見本"),
      article("9_2", "", "見本"),
      article("10", "", "見本", ["見本", ...items], "見本"),
      article("11", "", "見本"),
    ];
    return readStatuteLinks(read(law(mainProvision(...articles)))[2])
      .map(
        ({ law, article, through, paragraph, item, others = [] }) =>
          [law.replace("法人税法施行令", "") + article + (through ? `~${through}` : ""), paragraph, item]
            .filter(Boolean)
            .join(".") + others.map((each) => `+${each}`).join(""),
      )
      .join(" ");
  }

  test.each([
    ["前条第二項、次条及び前二条", "9の2.2 11 8~9の2"],
    ["前項の額と次項の額と前号の額と次号の額", "10.1 10.3 10.2.1 10.2.2の2"],
    [
      "法第三十四条第二項（見本）に規定する額で同項第一号又は同条第三項に掲げるもの",
      "法人税法34.2 法人税法34.2.1 法人税法34.3",
    ],
    ["所得税法第二条第一項第三号、第四号及び第五条の規定並びに第八条", "所得税法2.1.3 所得税法2.1.4 所得税法5 8"],
    ["会社法（平成十七年法律第八十六号）に規定する会社で同法第二条に掲げるもの", "会社法2"],
    ["法第六十条第一項から第四項まで（第二項を除く。）", "法人税法60.1+2+3 法人税法60.4 法人税法60.2"],
    ["法第六十条（第三項において「見本」という。）", "法人税法60 10.3"],
    ["第八条及び第一項", "8 10.1"],
    ["法第三十一条第十五号の一団の土地", "法人税法31.15"],
    ["第八条第一項中「第五条（」とあるのは「法第六条」と、同条第二項中", "8.1 8.2"],
    ["法第六十条（法第六十一条において準用する場合を含む。）の額で同条第二項のもの", "法人税法60 法人税法61"],
    ["旧法人税法第三条及び第四条、改正前の所得税法第五条、見本基準（昭和四十六年省令第十八号）第十三条", ""],
    ["地方法人税法第九条、見本に関する法律第二条及び同法第三条、第一号書式", "地方法人税法9"],
  ])("%s", (text, expected) => expect(linksOf(text)).toBe(expected));
});

describe("the XML", () => {
  test("formulas keep their exponents, and a figure is marked", () => {
    const formulas =
      '<ArithFormula>（１＋ｒ）<Sup>ｎ－１</Sup>×Ａ<Sub>２</Sub></ArithFormula>と<ArithFormula><Fig src="./pict/1.jpg"/></ArithFormula>';
    const [{ content }] = read(law(mainProvision(article("1", "", `Ａ&amp;Ｂは${formulas}による。`))));
    expect(content.blocks).toMatchObject([
      { text: "Ａ&Ｂは（１＋ｒ）^(ｎ－１)×Ａ_２と[画像: 算式]による。", images: [{ alt: "算式" }] },
    ]);
  });

  test("an element that we do not know, or in the wrong place, loses no text", () => {
    const odd = "<List><ListSentence><Sentence>甲</Sentence></ListSentence></List><Novel><Inner>乙</Inner>丙</Novel>";
    expect(plainText(read(law(mainProvision(article("1", "", ["本文", odd]))))[0].content.blocks)).toBe(
      "本文\n甲\n乙丙",
    );
  });

  test("damaged XML is read or refused, and a cut-off file is always refused", () => {
    const xml = statutePages().get("/api/2/law_file/xml/340AC0000000034_20240401_000000000000000");
    const offset = fc.nat(xml.length - 10);
    const junk = fc.constantFrom(
      "",
      "<Article>",
      "</Item>",
      "<Table><TableRow><TableColumn rowspan='1e9' colspan='99999'>",
      "&#xD800;",
      "「（同条",
      "<Paragraph Num='x'/>",
    );
    fc.assert(
      fc.property(offset, fc.nat(200), junk, (at, length, inserted) => {
        expect(() => read(xml.slice(0, at))).toThrow(UnreadablePage);
        try {
          for (const document of read(xml.slice(0, at) + inserted + xml.slice(at + length))) readStatuteLinks(document);
        } catch (error) {
          expect(error).toBeInstanceOf(UnreadablePage);
        }
      }),
      { seed: 12, numRuns: 400 },
    );
    expect(() => read(law("<Item>".repeat(5000)))).toThrow(UnreadablePage);
  });
});
