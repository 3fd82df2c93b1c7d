import { inKanji } from "../japanese/numerals.ts";
import { revisionsPath, titleOf, USUAL_LAWS } from "../sources/egov/laws.ts";
import type { Pages } from "./server.ts";

// Made-up statutes in the markup of the e-Gov 法令API. The numbers are real ones, and the words are not.

export interface SampleRevision {
  enforcedOn: string;
  /** What stands in `LawBody` after the title. */
  body: string;
  updated?: string;
  /** The service's words for a day that is not fixed yet. */
  condition?: string;
}

const sentence = (text: string): string => `<Sentence>${text}</Sentence>`;
const wide = (number: number): string =>
  String(number).replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)));
const inWords = (num: string, unit = ""): string =>
  num
    .split(":")
    .map((each) => each.split("_").map(Number).map(inKanji))
    .map(([first, ...branches]) => [(unit && "第") + first + unit, ...branches].join("の"))
    .join("から") + (num.includes(":") ? "まで" : "");

/** `text` is a sentence, or a term and its meaning. */
export function item(num: string, text: string | [string, string], more = ""): string {
  const words = Array.isArray(text)
    ? text.map((each) => `<Column>${sentence(each)}</Column>`).join("")
    : sentence(text);
  return `<Item Num="${num}"><ItemTitle>${inWords(num)}</ItemTitle><ItemSentence>${words}</ItemSentence>${more}</Item>`;
}

function subItem(title: string, text: string): string {
  return `<Subitem1><Subitem1Title>${title}</Subitem1Title><Subitem1Sentence>${sentence(text)}</Subitem1Sentence></Subitem1>`;
}

function table(...rows: string[][]): string {
  const cell = (text: string): string => `<TableColumn>${sentence(text)}</TableColumn>`;
  return `<TableStruct><Table>${rows.map((row) => `<TableRow>${row.map(cell).join("")}</TableRow>`).join("\n")}</Table></TableStruct>`;
}

/** A paragraph is its sentence, or that and the markup of what follows it. */
function paragraphs(all: (string | string[])[]): string {
  return all
    .map((paragraph, index) => {
      const [text = "", ...more] = [paragraph].flat();
      const number = index === 0 ? "<ParagraphNum/>" : `<ParagraphNum>${wide(index + 1)}</ParagraphNum>`;
      return `<Paragraph Num="${index + 1}">${number}<ParagraphSentence>${sentence(text)}</ParagraphSentence>${more.join("\n")}</Paragraph>`;
    })
    .join("\n");
}

export function article(num: string, caption: string, ...texts: (string | string[])[]): string {
  const heading = caption && `<ArticleCaption>（${caption}）</ArticleCaption>`;
  return `<Article Num="${num}">${heading}<ArticleTitle>${inWords(num, "条")}</ArticleTitle>\n${paragraphs(texts)}</Article>\n`;
}

export function mainProvision(...articles: string[]): string {
  return `<MainProvision>\n${articles.join("")}</MainProvision>`;
}

function supplement(amendingLaw: string, content: string): string {
  const attributes = amendingLaw && ` AmendLawNum="${amendingLaw}" Extract="true"`;
  return `<SupplProvision${attributes}><SupplProvisionLabel>附　則</SupplProvisionLabel>${content}</SupplProvision>`;
}

function corporationTaxAct(limit: string, ...added: string[]): string {
  const general = [
    article("2", "定義", [
      "この見本において、次の各号に掲げる用語の意義は、当該各号に定めるところによる。",
      item("1:3", "削除"),
      item("12", ["見本法人", "<Ruby>傭<Rt>よう</Rt></Ruby>船を行つている法人で次号に掲げる合併をしたものをいう。"]),
      item(
        "12_8",
        ["適格合併", "次のいずれかに該当する見本の合併をいう。"],
        subItem("イ", "完全支配関係がある法人の間の合併") + subItem("ロ", "共同で事業を行うための合併"),
      ),
    ]),
    article("22", "", "見本の所得の金額は、益金の額から損金の額を控除した金額とする。"),
  ];
  const salaries = [
    article(
      "34",
      "役員給与の損金不算入",
      [
        "見本の法人がその役員に支給する給与（退職給与（第三項の規定の適用があるものを除く。）を除く。）のうち次に掲げる給与に該当しないものの額は、損金の額に算入しない。",
        item("1", "毎月同額の給与として政令で定める給与"),
        item("2", "あらかじめ届け出た給与"),
      ],
      `役員に支給する給与（前項の規定の適用があるものを除く。）の額のうち${limit}を超え、不相当に高額な部分の金額として政令で定める金額は、損金の額に算入しない。`,
      "事実を隠して支給する給与の額は、損金の額に算入しない。",
    ),
    article("34_2", "見本の届出", "前条第一項第二号の届出は、同項に規定する給与の額が三千万円を超える場合に行う。"),
    ...added,
    article("35:40", "", "削除"),
    article("66", "税率", [
      "見本の税額は、次の表の上欄に掲げる金額に同表の下欄に掲げる税率を乗じて計算する。",
      table(["八百万円以下の金額", "百分の十九"], ["八百万円を超える金額", "百分の二十三"]),
    ]),
  ];
  const chapter = (title: string, articles: string[]): string =>
    `<Chapter><ChapterTitle>${title}</ChapterTitle>${articles.join("")}</Chapter>`;
  return [
    mainProvision(
      `<Part><PartTitle>第一編　見本の法人税</PartTitle>${chapter("第一章　通則", general.slice(0, 1))}`,
      `${chapter("第二章　所得の金額の計算の通則", general.slice(1))}${chapter("第三章　損金の額の計算", salaries)}</Part>`,
    ),
    supplement("", article("1", "施行期日", "この見本は、公布の日から施行する。")),
    supplement(
      "平成二八年三月三一日法律第一五号",
      article("100", "役員給与に関する経過措置", "見本の役員給与の損金の額については、なお従前の例による。"),
    ),
    supplement(
      "令和元年五月三一日法律第一六号",
      paragraphs(["この見本は、公布の日から施行する。", "見本の届出は、従前の例による。"]),
    ),
    `<AppdxTable><AppdxTableTitle>別表第二</AppdxTableTitle><RelatedArticleNum>　見本法人の表（第二条関係）</RelatedArticleNum>${table(["名称", "根拠法"], ["見本組合", "見本組合法"])}</AppdxTable>`,
  ].join("\n");
}

const SAMPLES: Record<string, SampleRevision[]> = {
  法法: [
    { enforcedOn: "2020-04-01", body: corporationTaxAct("五百万円") },
    { enforcedOn: "2024-04-01", body: corporationTaxAct("千万円") },
    {
      enforcedOn: "2099-04-01",
      body: corporationTaxAct("二千万円", article("34_3", "見本の特例", "見本の特例を設ける。")),
    },
  ],
  消法: [
    {
      enforcedOn: "2024-04-01",
      body: mainProvision(article("30", "仕入れに係る消費税額の控除", "見本の仕入れの税額は、控除する。")),
    },
  ],
  法令: [
    {
      enforcedOn: "2024-04-01",
      body: mainProvision(
        article(
          "69",
          "定期同額給与の範囲等",
          "法第三十四条第一項第一号（役員給与の損金不算入）に規定する政令で定める給与は、見本の給与とする。",
        ),
        article(
          "70",
          "過大な役員給与の額",
          "法第三十四条第二項（役員給与の損金不算入）に規定する政令で定める金額は、役員の退職給与のうち見本の額を超える部分の金額とする。",
        ),
        article("71", "見本の帳簿", "見本の帳簿には、法第三十四条第三項に規定する給与の額を記載する。"),
      ),
    },
  ],
};

/** Puts a statute's list of revisions and their XML among `pages`, as the service has them on a day. */
export function addStatute(pages: Pages, id: string, title: string, revisions: SampleRevision[], today: string): void {
  const listed = revisions.map(({ enforcedOn, body, updated = "2025-01-01T00:00:00+09:00", condition }, index) => {
    const revisionId = `${id}_${enforcedOn.replaceAll("-", "")}_000000000000000`;
    const xml = `<?xml version="1.0" encoding="UTF-8"?>\n<Law><LawNum>見本第一号</LawNum><LawBody><LawTitle>${title}</LawTitle>\n${body}</LawBody></Law>\n`;
    pages.set(`/api/2/law_file/xml/${revisionId}`, xml);
    return {
      law_revision_id: revisionId,
      law_title: title,
      updated,
      amendment_enforcement_date: enforcedOn,
      amendment_enforcement_comment: condition,
      amendment_law_num: `見本改正第${inKanji(index + 1)}号`,
      current_revision_status: enforcedOn > today ? "UnEnforced" : "PreviousEnforced",
    };
  });
  pages.set(revisionsPath(id), JSON.stringify({ law_info: { law_id: id }, revisions: listed.toReversed() }));
}

/** Every statute that `download law` takes. Most have one article. */
export function statutePages(today = "2026-01-01"): Pages {
  const pages: Pages = new Map();
  const plain = [{ enforcedOn: "2024-04-01", body: mainProvision(article("1", "趣旨", "これは見本である。")) }];
  for (const { id, abbr } of USUAL_LAWS) addStatute(pages, id, titleOf(abbr), SAMPLES[abbr] ?? plain, today);
  return pages;
}
