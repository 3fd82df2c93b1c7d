import { eraDateOf, today } from "../japanese/dates.ts";
import { imagesOf } from "../library/describe/summary.ts";
import { obtainImage } from "../library/files/images.ts";
import type { Library } from "../library/library.ts";
import style from "../render/html/document.css" with { type: "text" };
import { type DocumentView, landmarksHtml } from "../render/html/document.ts";
import { Html, html, wholePage } from "../render/html/markup.ts";
import { documentsHtml } from "../render/html/several.ts";
import { kindNamed } from "../sources/index.ts";
import { NtaError } from "../support/errors.ts";
import { VERSION } from "../support/version.ts";
import type { Several } from "../tools/get/several.ts";
import { notes } from "./parts.ts";
import { type Got, lacksOf, titleOf, viewsOf } from "./views.ts";

export const FILE_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** An answer of `get` as one page that needs nothing else: for someone who has no houki-nta. */
export async function fileOf(library: Library, got: Got | Several): Promise<string> {
  const views = await viewsOf(library, got);
  const images = await embeddedImages(library, views);
  const { articles, landmarks } = documentsHtml(views, () => ({
    hrefOf: ({ sourceUrl }) => sourceUrl,
    sourceOfImage: (url) => images.get(url),
  }));
  const credits = new Set(views.map(({ opened }) => kindNamed(opened.kind).site.credit));
  const title = titleOf(got, views);
  const head = html`<meta http-equiv="Content-Security-Policy" content="${FILE_POLICY}">
<meta name="referrer" content="no-referrer">
<style>${new Html(style)}</style>`;
  const body = html`<div class="spread handout">
<nav class="contents${views.length > 1 && " several"}" aria-label="目次">${landmarks.length > 1 && html`<h2>目次</h2>${landmarksHtml(landmarks)}`}</nav>
<main>${"failed" in got && notes("warning", ...lacksOf(got))}${articles}
<footer class="credits">${[...credits].map((credit) => html`<p>${credit}</p>`)}
<p>${eraDateOf(today())}に houki-nta v${VERSION} で作成。取得日より後の改正は含みません。税務上の助言ではありません。</p></footer>
</main>
</div>`;
  return wholePage(title, head, body);
}

/** An image that cannot be had is left out, and the page says so in its place. */
async function embeddedImages(library: Library, views: DocumentView[]): Promise<Map<string, string>> {
  const urls = views.flatMap(({ opened }) =>
    opened.content.blocks.flatMap((block) => imagesOf(block, opened.origin).map(({ src }) => src)),
  );
  const embedded = new Map<string, string>();
  for (const url of new Set(urls)) {
    try {
      const { body, contentType } = await obtainImage(library, url);
      embedded.set(url, `data:${contentType};base64,${body.toBase64()}`);
    } catch (error) {
      if (!(error instanceof NtaError)) throw error;
      if (error.code !== "OUT_OF_SCOPE") library.options.warn?.(`画像を埋め込めませんでした（${error.message}）`);
      // Each further request would wait as long, and fail alike.
      if (error.fields.retryable) break;
    }
  }
  return embedded;
}
