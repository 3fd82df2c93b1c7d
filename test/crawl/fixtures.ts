import { readEntry } from "../../src/crawl/read.ts";
import { resolveLink } from "../../src/formats/html/links.ts";
import { parsePage } from "../../src/formats/html/parse.ts";
import { plainText } from "../../src/model/wording.ts";
import { COLLECTIONS } from "../../src/sources/index.ts";
import { NTA_LAYOUT } from "../../src/sources/nta/pages/layout.ts";
import { readIndex } from "../../src/sources/nta/pages/listing.ts";

export const sourceNamed = (id) => COLLECTIONS.find((source) => source.id === id);

/** The site's template around a content area, with the side menu and footer that must stay out. */
export function framed(body, charset = "UTF-8") {
  return `<!DOCTYPE html><html><head><meta charset="${charset}"><title>（古い題名）｜国税庁</title></head><body>
<div class="left-menu"><div id="contents"><div class="imp-cnt-tsutatsu" id="bodyArea">
<ol class="breadcrumb"><li><a href="/">ホーム</a></li><li class="active">道しるべ<!-- InstanceEndEditable --></li></ol>
<!-- InstanceBeginEditable name="bodyArea" -->
${body}
<!-- InstanceEndEditable --></div></div><p class="page-top-link"><a href="#page-top">このページの先頭へ</a></p></div>
<div class="right-menu"><h2 class="panel-title">案内</h2><p><strong>9-9-9　</strong>脇の文。</p></div>
<footer><h2>案内</h2><ol class="breadcrumb footer"><li>足もと</li></ol></footer></body></html>`;
}

export const parseNta = (html, path = "/law/x/01.htm", contentType = undefined) =>
  parsePage({ body: Buffer.from(html), path, contentType }, NTA_LAYOUT, resolveLink);

export const parsed = (body, path) => parseNta(framed(body), path);

export const textOf = (body) => plainText(parsed(body).blocks.map(({ block }) => block));

export function read(sourceId, body, { path = "/law/x/01.htm", ...listed } = {}) {
  const pages = { page: parsed(body, path), parts: [], missingParts: [] };
  return readEntry(sourceNamed(sourceId), { path, label: "", ...listed }, pages);
}

export function listing(sourceId, body) {
  const source = sourceNamed(sourceId);
  return readIndex(parsed(body, source.indexes[0]), source).entries;
}

/** Each document as `number|caption|text`, with line breaks as slashes. */
export const summary = ({ documents }) =>
  documents.map(({ docId, content }) => `${docId}|${content.title}|${plainText(content.blocks).replaceAll("\n", "/")}`);
