import { obtainImage } from "../library/files/images.ts";
import type { Library } from "../library/library.ts";
import { html } from "../render/html/markup.ts";
import { withinMs } from "../support/call.ts";
import { LIMITS, MB } from "../support/limits.ts";
import { getAnything } from "../tools/get.ts";
import { FILE_POLICY, fileOf } from "./file.ts";
import { framed, STYLE, STYLE_PATH } from "./frame.ts";
import { SAFE_HEADERS, senderOf } from "./guard.ts";
import { changesPage, historyPage } from "./pages/changes.ts";
import { contentsPage } from "./pages/contents.ts";
import { documentPage } from "./pages/document.ts";
import { errorPage, failureOf, refusal } from "./pages/errors.ts";
import { citedByPage } from "./pages/related.ts";
import { searchPage } from "./pages/search.ts";
import { draftPage, findingsPage } from "./pages/verify.ts";
import { mainColumn } from "./parts.ts";
import { ask, Fields, type Page, type Visit } from "./visit.ts";

type Route = (visit: Visit) => Page | Response | Promise<Page | Response>;

/** By the first step of a path. */
const ROUTES = new Map<string, Route>([
  ["", searchPage],
  [
    "doc",
    (visit) => (!visit.name ? contentsPage : visit.fields.get("format") === "html" ? savedFile : documentPage)(visit),
  ],
  ["browse", contentsPage],
  ["cited-by", citedByPage],
  ["history", historyPage],
  ["changes", changesPage],
  ["verify", draftPage],
  ["image", image],
  [
    STYLE_PATH.slice(1),
    () => responseOf(STYLE, "text/css; charset=utf-8", { "Cache-Control": "max-age=31536000, immutable" }),
  ],
]);

/** How long a page may wait for a site. */
const LIVE_MS = 60_000;
/** In characters. File systems take 255 bytes. */
const LONGEST_FILE_NAME = 60;
const HTML = "text/html; charset=utf-8";

export async function answer(library: Library, request: Request): Promise<Response> {
  const sender = senderOf(request);
  if (sender === "foreign")
    return responseOf(
      "このリーダーは、ほかのサイトやホスト名からの要求には応じません。\n",
      "text/plain; charset=utf-8",
      {},
      403,
    );
  const url = new URL(request.url);
  const [, first = "", ...rest] = url.pathname.split("/");
  const name = decoded(rest.join("/"));
  const result =
    sender === "visitor"
      ? invitation(url)
      : await withinMs(LIVE_MS, async () => {
          if (request.method === "POST" && first === "verify") return posted(library, request);
          if (!/^(?:GET|HEAD)$/.test(request.method))
            return refusal(405, "使えない操作です", "このアドレスは表示だけができます。");
          const route = ROUTES.get(first);
          if (!route)
            return refusal(404, "ページがありません", "文書は /doc/法基通9-2-32 のようなアドレスで開けます。");
          return route({ library, name, fields: new Fields(url.searchParams) });
        }).catch((error: unknown) => errorPage(failureOf(library, error), name));
  return result instanceof Response ? result : responseOf(framed(result), HTML, {}, result.status);
}

/** Unlike decodeURIComponent, this takes a stray % as it is. */
function decoded(text: string): string {
  return (new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? "").trim();
}

function responseOf(body: string | Uint8Array, type: string, headers: Record<string, string>, status = 200): Response {
  return new Response(body, {
    status,
    headers: { ...SAFE_HEADERS, "Content-Type": type, "Cache-Control": "no-cache", ...headers },
  });
}

function invitation(url: URL): Page {
  const main = html`<h1>ほかのサイトのリンクから来ました</h1>
<p>文書の取得を伴うことがあるため、開く前に確かめています。</p>
<p><a href="${url.href}" autofocus>${decoded(url.pathname + url.search)} を開く</a></p>`;
  return { title: "開く前の確認", status: 403, main: mainColumn(main) };
}

async function posted(library: Library, request: Request): Promise<Page> {
  if (Number(request.headers.get("Content-Length")) > LIMITS.readerBodyBytes)
    return refusal(
      413,
      "下書きが大きすぎます",
      `一度に送れるのは ${LIMITS.readerBodyBytes / MB} MB までです。分けて確かめてください。`,
    );
  const form = await request.formData().catch(() => undefined);
  if (!form) return refusal(400, "下書きを読み取れません", "「引用の確認」のページのフォームから送ってください。");
  return findingsPage({ library, name: "", fields: new Fields(form) });
}

/** The type is that of the bytes, and never SVG, which can hold a script. */
async function image({ library, fields }: Visit): Promise<Response> {
  const { body, contentType } = await obtainImage(library, fields.get("url") ?? "");
  return responseOf(body, contentType, { "Cache-Control": "private, max-age=600" });
}

async function savedFile({ library, name, fields }: Visit): Promise<Response> {
  const source = await fileOf(library, await ask(getAnything, { citation: name, asOf: fields.get("asOf") }, library));
  const shortName =
    name.length > LONGEST_FILE_NAME
      ? `${name
          .slice(0, LONGEST_FILE_NAME)
          .toWellFormed()
          .replace(/、[^、]*$/, "")}ほか`
      : name;
  const fileName = encodeURIComponent(shortName.replace(/[\s\\/:*?"<>|']+/g, "_")).replace(/[()]/g, escape);
  return responseOf(source, HTML, {
    "Content-Disposition": `attachment; filename*=UTF-8''${fileName}.html`,
    "Content-Security-Policy": FILE_POLICY,
  });
}
