import { withoutControls } from "../../japanese/fold.ts";

/** Text that is HTML already. Whatever else goes into a template is escaped. */
export class Html {
  constructor(readonly source: string) {}
}

export type Fill = Html | string | number | false | null | undefined | Fill[];

export function html(pieces: TemplateStringsArray, ...fills: Fill[]): Html {
  let source = pieces[0] as string;
  for (const [index, fill] of fills.entries()) source += sourceOf(fill) + pieces[index + 1];
  return new Html(source);
}

export function sourceOf(fill: Fill): string {
  if (fill instanceof Html) return fill.source;
  if (Array.isArray(fill)) return fill.map(sourceOf).join("");
  return fill || fill === 0 ? Bun.escapeHTML(withoutControls(String(fill))) : "";
}

/** A link to a publisher's page. An address that is not on the web, such as `javascript:`, leaves only the words. */
export function outsideLink(url: string, words: Fill): Html {
  return /^https?:\/\//i.test(url) ? html`<a href="${url}" rel="noreferrer">${words}</a>` : html`${words}`;
}

/** A whole page. `head` has its style sheet. */
export function wholePage(title: string, head: Fill, body: Fill): string {
  return html`<!doctype html>
<html lang="ja">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${head}
<title>${title}</title>
</head>
<body>
${body}
</body>
</html>`.source;
}
