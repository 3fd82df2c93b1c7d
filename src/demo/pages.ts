import { readFileSync } from "node:fs";
import { kindNamed } from "../sources/index.ts";
import { BOOKS, contentsPath } from "../sources/nta/circulars/books.ts";
import { QA_TOPICS } from "../sources/nta/qa.kind.ts";
import { folderOf } from "../support/paths.ts";
import { addBooklets } from "./booklets.ts";
import { circularPages } from "./circulars.ts";
import { decisionPages } from "./decisions.ts";
import formulaFile from "./formula.png" with { type: "file" };
import { index, letter, link, type Page, page, paragraphs, qaCase, table, taxAnswer, withIndex } from "./markup.ts";
import { noticePages } from "./notices.ts";
import { comparisonSheets, pdfOf } from "./pdf.ts";
import type { Pages } from "./server.ts";

const ANSWERS = "/taxes/shiraberu/taxanswer";
export const FORMULA_PATH = "/law/tsutatsu/kihon/sisan/sozoku2/01/images/01.png";
// The file is plain text, so it is served like a page.
const SAMPLE_PDF = pdfOf(
  comparisonSheets("新旧対照表【見本】", [
    [
      ["（少額の備品）", "（少額の備品）"],
      [
        "１－１　一個の値段が[40万円]に満たない備品は、買った年の費用にできる。",
        "１－１　一個の値段が[30万円]に満たない備品は、買った年の費用にできる。",
      ],
      ["１－２　（省略）", "１－２　（同左）"],
      ["[１－３　貸すために買った備品には、１－１を用いない。]", "（新設）"],
    ],
  ]),
).toString();

/** A small site of every kind, in the Agency's markup and our own words. None of it is tax guidance. */
export function samplePages(): Pages {
  const menu = index(
    "法令解釈通達",
    BOOKS.map((book) => [contentsPath(book), book.formal]),
  );
  const pages: Pages = new Map([
    ["/law/tsutatsu/menu.htm", menu],
    ...circularPages(),
    ...taxAnswers(),
    ...cases(),
    ...amendments(),
    ...guidelines(),
    ...rulings(),
    ...decisionPages(),
    ...noticePages(),
  ]);
  pages.set(FORMULA_PATH, readFileSync(formulaFile));
  return addBooklets(pages);
}

function taxAnswers(): Page[] {
  const article = (folder: string, ...parts: Parameters<typeof taxAnswer>): Page => [
    `${ANSWERS}/${folder}/${parts[0]}.htm`,
    taxAnswer(...parts),
  ];
  return withIndex(`${ANSWERS}/code/`, "タックスアンサーコード一覧", [
    article(
      "shotoku",
      "1120",
      "医療費を支払ったとき（医療費控除）",
      "所得税",
      "所法73、所基通73-3",
      "家族のために支払った医療費が多い年は、医療費控除を受けられます。",
      "<h3>手続</h3>",
      "確定申告書に明細書を付けます。e-Taxでも提出できます。",
    ),
    article(
      "shotoku",
      "1122",
      "医療費控除の対象となる医療費",
      "所得税",
      "所法73、所基通73-3",
      "治療費や通院の交通費が医療費控除の対象です。あらましはコード1120にあります。",
    ),
    article(
      "shotoku",
      "1211-1",
      "住宅を新築したとき（住宅借入金等特別控除）",
      "所得税",
      "措法41",
      "借入金で住宅を建てて6か月以内に住むと、年末残高のうち3,000万円までに応じて税額が減ります。",
    ),
    article(
      "gensen",
      "2603",
      "従業員レクリエーション旅行",
      "源泉所得税",
      "所法28、36、所基通36-21、36-30",
      "会社が負担する従業員の旅行の費用は、4泊5日までで半数以上が参加するなら、給与として課税されません。",
    ),
    article(
      "hojin",
      "5211",
      "役員給与",
      "法人税",
      "法法34、法基通9-2-1～9、9-2-32",
      "毎月同じ額の役員給与は損金になります。",
      table([
        ["給与の種類", "届出"],
        ["毎月同じ額", "不要"],
        ["事前に決めた賞与", "必要"],
      ]),
    ),
    article(
      "shohi",
      "6498",
      "適格請求書の保存",
      "消費税",
      "消法30、消基通1-7-1",
      "仕入税額控除には適格請求書の保存が必要です。",
      link(`${ANSWERS}/shohi/pdf/01.pdf`, "参考資料（PDF/12KB）"),
    ),
  ]);
}

function cases(): Page[] {
  const golf = qaCase(
    "個人が持つゴルフ会員権の譲渡",
    "趣味で持っていたゴルフ会員権を売りました。消費税はかかりますか。",
    "事業として行う譲渡ではないため、かかりません。",
    "消費税法第2条第1項第8号、消費税法基本通達5-1-1",
  );
  const plain = qaCase(
    "届出書の提出先",
    "届出書はどこに出しますか。",
    "納税地の税務署に出します。",
    "国税通則法第21条",
  );
  return QA_TOPICS.flatMap((topic) => {
    const only: Page =
      topic === "shohi" ? ["/law/shitsugi/shohi/02/19.htm", golf] : [`/law/shitsugi/${topic}/01/01.htm`, plain];
    return withIndex(`/law/shitsugi/${topic}/01.htm`, "質疑応答事例", [only]);
  });
}

function amendments(): Page[] {
  return (kindNamed("kaisei").collections[0]?.indexes ?? []).flatMap((indexPath) => {
    const isConsumptionTax = indexPath.includes("/shohi/");
    const folder = `${folderOf(indexPath)}${isConsumptionTax ? "0026003-067" : "250401"}/`;
    const pdf = `${folder}pdf/01.pdf`;
    const title = `${isConsumptionTax ? "消費税法基本通達" : "通達"}の一部改正について`;
    const html = letter(
      title,
      isConsumptionTax ? "令和8年4月1日" : "令和7年4月1日",
      "法令の改正に合わせて、別紙のとおり改めます。",
      link(pdf, "別紙1（PDF/221KB）"),
    );
    return [...withIndex(indexPath, "一部改正通達", [[`${folder}index.htm`, html]]), [pdf, SAMPLE_PDF] as Page];
  });
}

function guidelines(): Page[] {
  const folder = "/law/jimu-unei/shotoku/shinkoku/170331/";
  const cover = letter(
    "重加算税の取扱いについて（事務運営指針）",
    "平成29年3月31日",
    "取扱いを次の章のとおり定めます。",
    link(`${folder}01.htm`, "第1章　賦課の基準"),
  );
  const chapter = page(
    "第1章　賦課の基準",
    paragraphs(["帳簿を二重に作るなどの隠蔽があったときは、重加算税を課します。"]),
  );
  return [
    ...withIndex("/law/jimu-unei/jimu.htm", "事務運営指針", [[`${folder}index.htm`, cover]]),
    [`${folder}01.htm`, chapter],
  ];
}

function rulings(): Page[] {
  const folder = "/law/bunshokaito/shotoku/250416/";
  const form = [
    ["照会の趣旨", `${link(`${folder}besshi.htm`, "別紙")}のとおり`],
    ["回答年月日", "令和7年4月7日"],
    ["回答内容", "照会の事実関係であれば、お考えのとおりで差し支えありません。"],
  ];
  const list = "/law/bunshokaito/shotoku/02.htm";
  return [
    ["/law/bunshokaito/01.htm", index("文書回答事例", [[list, "所得税"]])],
    ...withIndex(list, "所得税", [
      [`${folder}index.htm`, page("見舞いの給付金の取扱いについて【見本】", table(form, "kaito"))],
    ]),
    [
      `${folder}besshi.htm`,
      page("別紙", paragraphs(["けがの見舞いとして支払う給付金は、所得税法第9条により非課税と考えます。"])),
    ],
  ];
}
