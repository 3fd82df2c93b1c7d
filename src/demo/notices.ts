import { kindNamed } from "../sources/index.ts";
import { CIRCULARS_ROOT, INFORMATION_ROOT } from "../sources/nta/notices/places.ts";
import { clause, letterhead, link, type Page, page, paragraphs, table, withIndex } from "./markup.ts";

function circular(title: string, number: string, date: string, ...clauses: string[]): string {
  return page(title, paragraphs(["標題のことを、次のとおり定めます【見本】。", ...clauses]), letterhead(number, date));
}

function interestRate(year: string, date: string): string {
  const rate = clause("1", "利率", `${year}分の利率は、この見本では定めない。`);
  return circular(`${year}分の見本利率について（法令解釈通達）`, "課評2-99", date, rate);
}

const CIRCULARS: Page[] = [
  [
    `${CIRCULARS_ROOT}hojin/890301/index.htm`,
    circular(
      "消費税法等の施行に伴う法人税の取扱いについて",
      "直法2-1",
      "平成元年3月1日",
      clause("1", "経理の方式", "法人は、税抜きと税込みのどちらかの方式を選ぶ。"),
      clause("1の2", "方式の継続", "選んだ方式は、事業年度の途中では変えない。"),
      clause("2", "端数", "円に満たない端数は、雑収入か雑損失とする。"),
      clause("14の2", "控除できない税額", "控除できない税額は、取引の対価に含めて所得を計算する。"),
    ),
  ],
  [
    `${CIRCULARS_ROOT}hyoka/231004/index.htm`,
    circular(
      "居住用の区分所有財産の評価について",
      "課評2-74",
      "令和5年9月28日",
      clause("1", "補正", "一室の価額は、階数などに応じて補正する。"),
    ),
  ],
  [`${CIRCULARS_ROOT}hyoka/250500/01.htm`, interestRate("令和7年", "令和7年5月20日")],
  [`${CIRCULARS_ROOT}hyoka/240500/01.htm`, interestRate("令和6年", "令和6年5月21日")],
];

const INFORMATION: Page[] = [
  [
    `${INFORMATION_ROOT}hojin/240601/index.htm`,
    page(
      "経理の方式の趣旨について（情報）",
      paragraphs(["消費税経理通達1の2は、方式を行き来して所得を動かすことを防ぐための定めです【見本】。"]),
      table([["法人課税課情報", "第1号", "令和6年6月1日", "国税庁"]]),
    ),
  ],
];

/** The first index of a kind lists its pages. The others only lead back to it. */
function withIndexes(kind: string, pages: Page[]): Page[] {
  const { label, collections } = kindNamed(kind);
  const [first = "", ...others] = collections.flatMap(({ indexes }) => indexes);
  const empty = page(label, `<p>${link(first, "見本の一覧")}</p>`);
  return [...withIndex(first, label, pages), ...others.map((path): Page => [path, empty])];
}

export function noticePages(): Page[] {
  return [...withIndexes("kobetsu", CIRCULARS), ...withIndexes("joho", INFORMATION)];
}
