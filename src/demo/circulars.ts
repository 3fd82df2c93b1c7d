import type { Book } from "../model/book.ts";
import { BOOKS, contentsPath, coverPath } from "../sources/nta/circulars/books.ts";
import { folderOf } from "../support/paths.ts";
import { clause, link, type Page, page, table } from "./markup.ts";

/** A page: the headings above its link in the contents, its own title, and its clauses. */
type SamplePage = [above: string, title: string, ...clauses: string[]];

const SECTIONS: Record<string, SamplePage[]> = {
  消基通: [
    [
      "第1章　納税義務者",
      "第7節　適格請求書発行事業者",
      clause(
        "1-7-1",
        "登録を受ける時期",
        "適格請求書発行事業者の登録は、申請した日ではなく、登録簿に載った日から効力を持つものとする。",
      ),
      clause(
        "1-7-2",
        "小規模な事業者の登録",
        "消費税法の納税義務の免除を受けている者も、登録を受けた日からは申告を要する。",
      ),
    ],
    [
      "第5章　課税範囲",
      "第1節　通則",
      clause(
        "5-1-1",
        "事業としての意義",
        "法第2条第1項第8号の「事業として」とは、同じ種類の取引を繰り返し行うことをいう。",
      ),
      clause(
        "5-1-9",
        "持ち帰りと軽減税率",
        "持ち帰り用に包んだ飲食料品の譲渡には軽減税率を適用する。QRコードで注文を受けた場合の取扱いも同じとする。",
      ),
    ],
  ],
  所基通: [
    [
      "第1章　課税標準",
      "法第36条《収入金額》関係",
      clause(
        "36-21",
        "永年勤続者の記念品",
        "長く勤めた使用人に贈る記念品は、その額が世間並みであれば課税しなくて差し支えない。",
      ),
      clause("36-29", "", "削除（令元課個9－9）"),
      clause(
        "36-30",
        "課税しない経済的利益……レクリエーションの費用",
        "使用者が使用人のために行う旅行や運動会などのレクリエーションの費用は、次の表の範囲であれば課税しなくて差し支えない。記念品については36－21による。",
        table([
          ["行事", "期間", "参加する割合"],
          ["国内の旅行", "4泊5日まで", "半数以上"],
          ["運動会", "1日", "問わない"],
        ]),
        "（注）　参加しなかった者に金銭を渡すときは、全員の給与として扱う。",
      ),
    ],
    [
      "第1章　課税標準",
      "法第36条及び第37条《収入金額及び必要経費》共通関係",
      clause(
        "36・37共-1",
        "代金が決まらない場合の見積り",
        "年末までに代金が決まらないときは、その日の状況から見積もった額による。",
      ),
    ],
    [
      "第2章　所得控除",
      "法第73条《医療費控除》関係",
      clause("73-3", "通院の費用", "通院に通常必要な交通費は医療費に含める。保険金で補塡される部分は除く。"),
    ],
  ],
  法基通: [
    [
      "第9章　その他の損金",
      "第2節　給与等",
      clause("9-2-1", "役員の範囲", "肩書がなくても実際に経営に従事している者は、法第2条第15号の役員に含める。"),
      clause(
        "9-2-9",
        "役員が受ける経済的な利益",
        "役員に社宅を安く貸したときの差額は、法第34条第4項の役員給与に含める。",
      ),
      clause(
        "9-2-32",
        "役員の分掌変更の場合の退職給与",
        "役員（9－2－1の者を含む。）の職務が大きく変わり、退職したのと同じ事情があるときに支給する給与は、退職給与として扱うことができる。例えば次の場合である。",
        "(1)　常勤の役員が非常勤になったこと。",
        "(2)　給与がおおむね半分以下になったこと。",
      ),
    ],
    [
      "第9章　その他の損金",
      "第4節　寄附金",
      clause(
        "9-4-1",
        "子会社を助ける費用",
        "貸倒れを避けるためにやむを得ず負担した額は、寄附金に当たらない。ソフトウエアを無償で渡した場合も同じとする。",
      ),
    ],
  ],
  相基通: [
    [
      "第1章　総則",
      "第3条《相続により取得したものとみなす場合》関係",
      clause(
        "3-1",
        "保険金の受取人",
        "法第3条第1項の受取人とは、保険契約で受取人と定められた者をいう。",
        '<p><img src="images/01.png" alt="保険金の額×負担した保険料の割合"></p>',
      ),
    ],
  ],
};

/** A book that the demo does not show still gets one clause, so that every download has something to read. */
function plainSection({ numbering, example }: Book): SamplePage {
  const [first, second] = example.replace(/\(\d\)/, "").split("-");
  const article = `第${first?.replace(/^\d+/, "$&条")}関係`;
  const titles = {
    section: `第${second}節　通則`,
    article,
    restarting: article,
    running: "第1節　通則",
    stamp: "第2号文書",
    chapter: "第2条関係",
    liquor: "第9条　酒類の販売業免許",
  };
  if (numbering === "liquor") {
    const lines = ["<strong>第1項関係</strong>", "<strong>12　用語の意義【見本】</strong>", "用語は、法令の例による。"];
    return ["第2編　酒税法関係", titles.liquor, ...lines.map((line) => `<p>${line}</p>`)];
  }
  const printed = numbering === "restarting" || numbering === "stamp" ? (second ?? "") : example;
  return [
    "第1章　総則",
    titles[numbering],
    clause(printed, "用語の意義", "この見本の通達で使う用語は、法令で使う用語の例による。"),
  ];
}

export function circularPages(): Page[] {
  return BOOKS.filter(({ pdfLink }) => !pdfLink).flatMap((book) => {
    const contents = contentsPath(book);
    const sections = SECTIONS[book.abbr] ?? [plainSection(book)];
    const pathOf = (at: number): string => `${folderOf(contents)}01/0${at + 1}.htm`;
    const lines = sections.map(
      ([above, title], at) => `<h2>${above}</h2>\n<p class="indent2">${link(pathOf(at), title)}</p>`,
    );
    const pages = sections.map(([, title, ...clauses], at): Page => [pathOf(at), page(title, clauses.join(""))]);
    const letter =
      "<p>この通達を、別紙のとおり定めます。ここにある文章はすべて架空の見本であり、実際の取扱いを示すものではありません。</p>";
    const cover = coverPath(book);
    const body = (cover === contents ? letter : "") + lines.join("\n");
    if (cover && cover !== contents) pages.push([cover, page(`${book.formal}の制定について【見本】`, letter)]);
    return [[contents, page(`${book.formal}【見本】`, body)], ...pages];
  });
}
