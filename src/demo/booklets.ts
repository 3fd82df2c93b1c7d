import { BOOKLETS } from "../sources/nta/booklets/table.ts";
import { BOOKS } from "../sources/nta/circulars/books.ts";
import { folderOf } from "../support/paths.ts";
import { link, page } from "./markup.ts";
import { pdfOf, type Typed, typeset, withLeader } from "./pdf.ts";
import type { Pages } from "./server.ts";

const END_OF_CONTENT = '</div></div><p class="page-top-link">';

export interface SampleQuestion {
  number: string;
  caption: string;
  question: string;
  answer: string[];
  chapter?: string;
}

type SampleClause = [number: string, caption: string, ...text: string[]];

export const INVOICE_QUESTIONS: SampleQuestion[] = [
  {
    chapter: "Ⅰ　請求書の書き方",
    number: "１",
    caption: "登録番号の書き場所【見本】",
    question: "登録番号は、請求書のどこに書けばよいですか。",
    answer: ["書く場所に決まりはありません。受け取る人が見つけやすい所に書きます。"],
  },
  {
    number: "２",
    caption: "一円未満の端数【見本】",
    question: "請求書に書く税額に一円未満の端数が出たときは、どう扱いますか。【令和５年10月改訂】",
    answer: [
      "端数は、一枚の請求書について税率ごとに一回だけ丸めます（消法57の４①）。",
      "書き場所は問１をご覧ください。",
    ],
  },
  {
    chapter: "Ⅱ　請求書の保存",
    number: "２－２",
    caption: "メールで届いた請求書【見本】",
    question: "メールで届いた請求書は、紙に印刷して残してもよいですか。【令和６年４月追加】",
    answer: ["この見本の冊子では、整った形で印刷したものを残せば足りることにしています。"],
  },
];

/** In the layout of the Agency's インボイスQ&A: a caption, the question in a box, then 【答】. */
export function invoiceBooklet(edition: string, questions: SampleQuestion[], listed = questions): Uint8Array {
  const openingOf = ({ chapter, caption }: SampleQuestion): Typed[] => [
    ...(chapter ? [{ text: chapter }] : []),
    { text: `（${caption}）`, hanging: 1 },
  ];
  const asked = ({ number, question }: SampleQuestion): string => `問${number}　${question}`;
  const body = questions.flatMap((each): Typed[] => [
    ...openingOf(each),
    { text: asked(each), indent: 1, hanging: 3, boxed: true },
    { text: "【答】" },
    ...each.answer.map((text) => ({ text, indent: 3, hanging: 2 })),
  ]);
  const { sheets, pages } = typeset(body, (number) => `- ${number} -`);
  const pageOf = (each: SampleQuestion): number =>
    pages[body.findIndex(({ text }) => text.startsWith(`問${each.number}　`))] ?? 1;
  const contents = listed.flatMap((each) => [...openingOf(each), withLeader(asked(each), pageOf(each), 1, 3)]);
  const cover = [
    { text: "架空の冊子【見本】", indent: 10 },
    { text: `（${edition}）`, indent: 12 },
  ];
  return pdfOf([
    ...typeset(cover, () => "").sheets,
    ...typeset([{ text: "《　目　次　》", indent: 20 }, ...contents], (number) => `目次-${number}`).sheets,
    ...sheets,
  ]);
}

/** In the layout of 電帳法取扱通達, whose contents give no pages. */
export function circularPdf(clauses: SampleClause[], listed = clauses): Uint8Array {
  const chapter = [{ text: "第１章　通則" }, { text: "法第７条((電子取引))関係" }];
  const paragraphs: Typed[] = [
    { text: "架空の通達【見本】", indent: 10 },
    { text: "令和７年６月", indent: 12 },
    { text: "目　次", indent: 20, opensPage: true },
    ...chapter,
    ...listed.map(([number, caption]) => ({ text: `${number}　${caption}`, indent: 1, hanging: 5 })),
    ...chapter.map((line, at) => ({ ...line, opensPage: at === 0 })),
    ...clauses.flatMap(([number, caption, first, ...more]) => [
      { text: `（${caption}）`, hanging: 1 },
      { text: `${number}　${first}`, hanging: 1 },
      ...more.map((text) => ({ text, indent: 1, hanging: 2 })),
    ]),
  ];
  return pdfOf(typeset(paragraphs, String).sheets);
}

/** Adds the landing pages and their PDFs. A booklet that the demo does not show still gets one question. */
export function addBooklets(pages: Pages): Pages {
  const offer = (landing: string, path: string, title: string, file: Uint8Array): void => {
    const html = String(pages.get(landing) ?? page("資料の一覧【見本】", ""));
    const offered = `<p>${link(path, `${title.replace("&", "&amp;")}（PDF/2KB）`)}</p>`;
    pages.set(
      landing,
      html.replace(END_OF_CONTENT, (end) => offered + end),
    );
    pages.set(path, file);
  };
  const oneQuestion = ["（冊子の見方【見本】）", "問１　これは何ですか。", "【答】", "架空の冊子です。"];
  const plain = pdfOf(
    typeset(
      oneQuestion.map((text) => ({ text })),
      String,
    ).sheets,
  );
  for (const [at, { title, landings, supersededBy }] of BOOKLETS.entries()) {
    const file = at === 0 ? invoiceBooklet("令和６年４月改訂", INVOICE_QUESTIONS) : plain;
    const path =
      at === 0 ? `${folderOf(landings[0] as string)}pdf/qa/01-01.pdf` : `/publication/pamph/pdf/mihon${at}.pdf`;
    for (const landing of landings) offer(landing, path, supersededBy ? "一括ダウンロード" : title, file);
  }
  for (const { contents, formal } of BOOKS.filter(({ pdfLink }) => pdfLink)) {
    const file = circularPdf([
      ["７－１", "保存するデータ【見本】", "法第７条により保存するのは、取引で実際にやり取りしたデータとする。"],
      [
        "７－２",
        "速やかに行うこと【見本】",
        "７－１のデータは、次のどちらかの時までに整理する。",
        "⑴　受け取った週の末",
        "⑵　その月の末",
      ],
    ]);
    offer(contents, "/publication/pamph/pdf/mihon.pdf", formal, file);
  }
  return pages;
}
