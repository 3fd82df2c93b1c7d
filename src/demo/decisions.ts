import { link, type Page, paragraphs, table } from "./markup.ts";

// The tribunal's markup, for decisions whose words are our own.

const TOP = '<p class="pagetop"><a href="#header">トップに戻る</a></p>';
const TRIP = "従業員の慰安旅行の費用は給与に当たらないとした事例【見本】";

export function tribunalPage(title: string, ...lines: string[]): string {
  return `<!DOCTYPE html>
<html lang="ja"><head><meta charset="UTF-8"><title>${title} | 見本</title></head>
<body><div id="contents"><div id="main">
<div id="pankuzu"><p><a href="/service/index.html">見本のサイト</a></p></div>
<h1>${title}</h1>
${paragraphs(lines)}
${TOP}
</div><div id="side"><p>このサイトは架空の見本で、国税不服審判所の文書ではありません。</p></div></div></body></html>
`;
}

export function decisionPages(): Page[] {
  const volumes = [link("idx/126.html", "令和4年1月分から3月分"), link("idx/125.html", "見本の古い巻")];
  const pages = {
    "JP/index.html": tribunalPage("公表裁決事例", `<ul><li>${volumes.join("</li><li>")}</li></ul>`),
    "JP/idx/126.html": tribunalPage(
      "令和4年1月分から3月分",
      "<h2><span>所得税法関係</span></h2>",
      "<h3>（給与所得　経済的利益）</h3>",
      listed("126/01", TRIP, "令和4年2月7日"),
      "<h2><span>徴収税法関係</span></h2>",
      "<h3>（差押え）</h3>",
      listed("126/03", "差押えの取消しを求める利益はないとした事例【見本】", "令和4年2月7日"),
    ),
    "JP/idx/125.html": tribunalPage(
      "裁決事例集 No.125",
      "<h2><span>法人税法関係</span></h2>",
      "<h3>交際費</h3>",
      listed("125/01", "", "令和3年11月5日"),
    ),
    "JP/126/01/index.html": withTableOfClaims(),
    "JP/126/01/besshi.html": tribunalPage(
      "別紙　関係法令の要旨",
      "1　所得税法第36条第1項は、経済的な利益も収入金額に含める旨規定している。",
    ),
    "JP/126/03/index.html": dismissal(),
    "JP/125/01/index.html": withClaimsRunTogether(),
    "MP/index.html": tribunalPage("公表裁決事例要旨", `<ol><li>${link("02/index.html", "所得税法関係")}</li></ol>`),
    "MP/02/index.html": tribunalPage(
      "所得税法関係",
      `<ol><li>${link("0101000000.html", "経済的利益")}（2件）</li></ol>`,
    ),
    "MP/02/0101000000.html": summaries(),
    "MP/08/0101000000.html": summaries(),
  };
  return Object.entries(pages).map(([path, html]) => [`/service/${path}`, html]);
}

function listed(id: string, title: string, date: string): string {
  const links = `▼ ${link("../../MP/02/index.html", "裁決事例要旨")} ▼${link(`../${id}/index.html`, "裁決事例")}`;
  return `<div class="article"><p class="article_point">${links}</p><p>${title}</p><p class="article_date">${date}裁決</p></div>`;
}

function withTableOfClaims(): string {
  return tribunalPage(
    "（令和4年2月7日裁決）",
    "《裁決書（抄）》",
    "<h2><span>1　事実</span></h2>",
    "本件は、審査請求人（以下「請求人」という。）が負担した慰安旅行の費用について、原処分庁が納税告知処分をした架空の事案である。",
    TOP,
    "<h2><span>2　争点</span></h2>",
    "慰安旅行の費用は、従業員に対する給与に当たるか否か。",
    "<h2><span>3　争点についての主張</span></h2>",
    table([
      ["原処分庁", "請求人"],
      [
        "慰安旅行の費用は、その金額にかかわらず全額が給与に当たる。",
        "慰安旅行は全員が参加する恒例の親睦行事にすぎない。",
      ],
    ]),
    TOP,
    "<h2><span>4　当審判所の判断</span></h2>",
    "<h3>(1)　法令解釈</h3>",
    "所得税基本通達（以下「基本通達」という。）36－30の取扱いは、当審判所も相当と認める。",
    "<h3>(2)　検討</h3>",
    '<ul class="level1"><li>イ　本件の慰安旅行は<img src="/img/parts/no_img/01.gif" alt="まる1">3泊4日で、社会通念上一般的な行事と認められる。</li>',
    "<li>ロ　原処分庁は、海外への渡航は常に豪華な行事である旨主張する。<br>　しかしながら、行き先だけで決まるものではないから、この主張は採用できない。</li></ul>",
    "別表1　審査請求に至る経緯（省略）",
    `<p class="subLink">${link("besshi.html", "別紙　関係法令の要旨")}</p>`,
  );
}

function withClaimsRunTogether(): string {
  return tribunalPage(
    "（令3.11.5裁決、裁決事例集No.125　14頁）",
    "《裁決書（抄）》",
    "<h2><span>1　事実</span></h2>",
    "本件は、審査請求人（以下「請求人」という。）が取引先を招いた観劇の費用について、原処分庁が法人税の更正処分をした架空の事案である。",
    "<h2><span>2　主張及び判断</span></h2>",
    "<h3>(1)　観劇の費用について</h3>",
    "イ　主張",
    "原処分庁請求人<br>　イ　観劇の費用は接待のための支出である。<br>　ロ　招待は不特定多数に向けた宣伝であるから広告宣伝費である。",
    "ロ　判断",
    "租税特別措置法（以下「措置法」という。）第61条の4は、交際費等について規定している。",
    "招かれたのは特定の取引先だけであるから、観劇の費用は措置法第61条の4に規定する交際費等に当たると認められる。したがって、更正処分は適法である。",
  );
}

function dismissal(): string {
  return tribunalPage(
    "（令和4年2月7日裁決）",
    "《裁決書（抄）》",
    "審査請求人（以下「請求人」という。）は、原処分庁がした預金の差押処分の取消しを求めて、この架空の審査請求をした。",
    "ところで、処分の取消しを求める審査請求が適法であるためには、その取消しによって回復される法律上の利益がなければならない。",
    "当審判所の調査によれば、原処分庁は、審査請求の後に滞納国税の全額が納付されたことから、既に差押えを解除したことが認められる。",
    "そうすると、差押処分の効力は既に失われており、請求人には、その取消しによって回復される法律上の利益がない。",
    "したがって、本件の審査請求は不適法なものであるから、これを却下することとする。",
  );
}

function summaries(): string {
  return tribunalPage(
    "経済的利益",
    '<h2 class="likeH3" id="y01"><span>社宅の賃料の差額は給与に当たるとした事例【見本】</span></h2>',
    '<p class="article_point">裁決事例集 No.4 - 14頁</p>',
    "請求人は社宅の賃料は福利厚生費であると主張するが、相場との差額は役員に対する給与と認められる。",
    "昭和47年5月12日裁決",
    TOP,
    `<h2 class="likeH3" id="a126"><span>${TRIP}</span></h2>`,
    `<p class="article_point">▼ ${link("../../JP/126/01/index.html", "令和4年2月7日裁決")}</p>`,
    "《要旨》<br>　日程の短い慰安旅行の費用は、従業員に対する給与に当たらない。",
    "《参照条文等》<br>　所得税法第28条第1項",
    "《参考判決・裁決》<br>　令和3年11月5日裁決（裁決事例集No.125）",
  );
}
