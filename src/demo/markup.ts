// The Agency's markup, for pages whose words are our own.

export type Page = [path: string, html: string];

export function page(title: string, body: string, beforeTitle = ""): string {
  return `<!DOCTYPE html>
<html lang="ja"><head><meta charset="UTF-8"><title>${title}｜見本</title></head>
<body><div id="contents"><div class="imp-cnt-tsutatsu" id="bodyArea">
<ol class="breadcrumb"><li><a href="/">見本のサイト</a></li><li class="active">${title}</li></ol>
${beforeTitle}<div class="page-header" id="page-top"><h1>${title}</h1></div>
${body}
</div></div><p class="page-top-link"><a href="#page-top">このページの先頭へ</a></p>
<footer><h2>サイトマップ</h2><p>このサイトは架空の見本で、国税庁の文書ではありません。</p></footer></body></html>
`;
}

export function link(path: string, text: string): string {
  return `<a href="${path}">${text}</a>`;
}

export function index(title: string, links: [path: string, text: string][]): string {
  return page(title, `<ul>\n${links.map(([path, text]) => `<li>${link(path, text)}</li>`).join("\n")}\n</ul>`);
}

/** Some pages, after an index that lists them by their titles. */
export function withIndex(indexPath: string, title: string, pages: Page[]): Page[] {
  const links = pages.map(([path, html]): Page => [path, /<h1>(.*?)<\/h1>/.exec(html)?.[1] ?? ""]);
  return [[indexPath, index(title, links)], ...pages];
}

/** Lines that are not markup already become paragraphs. */
export function paragraphs(lines: string[], className = ""): string {
  return lines
    .map((line) => (line.startsWith("<") ? line : `<p${className && ` class="${className}"`}>${line}</p>`))
    .join("\n");
}

export function table(rows: string[][], className = ""): string {
  const cells = (row: string[], tag: string): string =>
    `<tr>${row.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
  return `<table class="table table-bordered ${className}"><tbody>${rows.map((row, at) => cells(row, at === 0 ? "th" : "td")).join("\n")}</tbody></table>`;
}

/** A clause without a caption has been repealed. */
export function clause(number: string, caption: string, text: string, ...more: string[]): string {
  const opening = `<p class="indent1"><strong>${number.replaceAll("-", "－")}　</strong>${text}</p>`;
  return `${caption && `<h2>（${caption}【見本】）</h2>\n`}${opening}\n${paragraphs(more, "indent2")}\n`;
}

export function taxAnswer(no: string, title: string, tax: string, grounds: string, ...lines: string[]): string {
  const body = [
    "[令和8年4月1日現在法令等]",
    "<h2>対象税目</h2>",
    tax,
    "<h2>概要</h2>",
    ...lines,
    "<h2>根拠法令等</h2>",
    grounds,
  ];
  return page(
    `No.${no} ${title}【見本】`,
    paragraphs([...body, "<h2>お問い合わせ先</h2>", "見本のため、窓口はありません。"]),
  );
}

export function qaCase(title: string, question: string, answer: string, grounds: string): string {
  const note = '<p class="red"><strong>注記<br>令和8年8月1日現在のものとして作った見本です。</strong></p>';
  return page(
    `${title}【見本】`,
    paragraphs([
      "<h2>【照会要旨】</h2>",
      question,
      "<h2>【回答要旨】</h2>",
      answer,
      "<h2>【関係法令通達】</h2>",
      grounds,
      note,
    ]),
  );
}

export function letter(title: string, date: string, ...lines: string[]): string {
  return page(`${title}【見本】`, paragraphs(lines), letterhead("見本1－1", date));
}

export function letterhead(number: string, date: string): string {
  return `<p class="right">${number}<br>${date}</p>\n<p>各国税局長　殿</p>\n<p class="right">国税庁長官</p>\n`;
}
