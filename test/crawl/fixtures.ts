import { EntryReader } from "../../src/crawl/entry-reader.ts";
import { readHtml } from "../../src/formats/html/read.ts";
import { plainText } from "../../src/model/wording.ts";
import { collectionById } from "../../src/sources/index.ts";
import { readContents } from "../../src/sources/nta/circulars/contents.ts";
import { NTA_LAYOUT } from "../../src/sources/nta/pages/layout.ts";
import { readIndex } from "../../src/sources/nta/pages/listing.ts";
import { NTA } from "../../src/sources/nta/site.ts";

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

const fileOf = (html, path, contentType = null) => ({
  body: Buffer.from(html),
  path,
  contentType,
  site: NTA,
  origin: NTA.origin,
});

export const parseNta = (html, path = "/law/x/01.htm", contentType = null) =>
  readHtml(fileOf(html, path, contentType), NTA_LAYOUT);

export const parsed = (body, path) => parseNta(framed(body), path);

export const textOf = (body) => plainText(parsed(body).blocks.map(({ block }) => block));

/** What a collection's reader makes of a whole page, whose links to other pages are all dead. */
export function readPage(collection, listed, html) {
  return new EntryReader(collection, []).read(listed, async (path) =>
    path === listed.path ? fileOf(html, path) : undefined,
  );
}

export const listPage = (collection, html) =>
  (collection.book ? readContents : readIndex)(fileOf(html, collection.indexes[0]), collection).entries;

export const read = (id, body, { path = "/law/x/01.htm", ...listed } = {}) =>
  readPage(collectionById(id), { path, label: "", ...listed }, framed(body));

export const listing = (id, body) => listPage(collectionById(id), framed(body));

/** Each document as `number|caption|text`, with line breaks as slashes. */
export const summary = ({ documents }) =>
  documents.map(({ docId, content }) => `${docId}|${content.title}|${plainText(content.blocks).replaceAll("\n", "/")}`);
