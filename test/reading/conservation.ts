import { contentOf } from "../../src/store/documents.ts";
import { openStore } from "../../src/store/open.ts";
import { pageBody } from "../../src/store/page-bodies.ts";

// A second opinion on the scraper. It shares no code with it, and reads HTML with Bun's own parser.

const FURNITURE_ELEMENTS =
  "script, style, noscript, .breadcrumb, .page-top-link, #cntPDFarea, .contents-feedback, .info-btn";
const FURNITURE_LINES = {
  navigation: /^(?:この)?(?:ページの先頭|(?:.{0,12})目次|前のページ|次のページ)(?:へ|に)?(?:戻る)?$|^戻る$|^[←→]/,
  coverLink: /^別紙[12]$|^税理士法基本通達の制定について/,
  moreLink:
    /^詳細はこちら$|^全国の文書回答事例を検索|^○国税庁文書回答税目別検索$|^トップに戻る$|目次へ戻る$|号トップに戻る$/,
  frontMatterLink: /通達.*の制定について$|^引用の法令番号$|^省略用語$|^国税徴収法基本通達$/,
  pdfHelp:
    /PDFファイルが開けない|PDF形式のファイルをご覧いただく|^Adobeのダウンロードサイト$|^からダウンロードしてください。$/,
  // Stored in another spelling.
  symbolReadAloud: /^(?:かける|わる|たす|プラス|マイナス|イコール|丸優|まるしょう|充填|てん|ずさん)$/,
  numberRange: /^第?[\dの]+条?(?:から|~)第?[\dの-]+条?$/,
};

const BOOK_CONTENTS = /\/mokuji\.htm$/;
const GENERAL_CONTACT =
  /^お問い合わせ先$|^国税に関するご相談は|^税についての相談窓口$|^をご(?:覧|確認)|^はい$|アンケート|今後の改善/;

/** Letters and digits only, so that spacing, brackets and the style of dashes play no part. */
export const letters = (text) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]|ー/gu, "");

export function decode(bytes) {
  const isShiftJis = /charset=["']?shift_jis/i.test(Buffer.from(bytes).toString("latin1", 0, 2000));
  return new TextDecoder(isShiftJis ? "shift_jis" : "utf-8").decode(bytes);
}

/** The runs of text that a browser shows in the content area, in order. */
export function visibleRuns(html) {
  const remove = { element: (element) => void element.remove() };
  const runs = [""];
  new HTMLRewriter()
    .on("#bodyArea", {
      text({ text, lastInTextNode }) {
        runs[runs.length - 1] += text;
        if (lastInTextNode) runs.push("");
      },
    })
    .on("#bodyArea img[alt]", {
      element(image) {
        if (!/\/shared\/|icon_img/.test(image.getAttribute("src"))) runs.push(image.getAttribute("alt"), "");
      },
    })
    .transform(new HTMLRewriter().on(FURNITURE_ELEMENTS, remove).transform(html));
  return runs.flatMap((run) => run.split(/&#?\w+;/)).filter((run) => letters(run));
}

function stringsIn(value) {
  return typeof value === "object" && value
    ? Object.values(value).flatMap(stringsIn)
    : typeof value === "string"
      ? [value]
      : [];
}

/** Text on the stored pages that no document of theirs holds, as `path: text`. */
export function lostText(dbPath) {
  const store = openStore(dbPath);
  const { db } = store;
  const lost = [];
  let pages = 0;
  for (const { reading } of db.query("SELECT reading FROM entries WHERE reading IS NOT NULL").all()) {
    const { files, found, keys } = JSON.parse(reading);
    const documents = db
      .query("SELECT kind, docId, id FROM documents WHERE key IN (SELECT value FROM json_each(?))")
      .all(JSON.stringify([...keys, ...found.map(([key]) => key)]));
    const numbered = documents.flatMap(({ docId, id }) => {
      const { title, place, blocks, asOf } = contentOf(store, id);
      const texts = blocks.map(({ text, rows }) => text ?? rows);
      return stringsIn([
        `No${docId}${title}`,
        `第${docId}条`,
        `第${docId.replace("の", "条の")}`,
        docId,
        texts,
        place,
        `注記${asOf}`,
      ]);
    });
    const held = letters(numbered.join(""));
    for (const page of Object.keys(files)) {
      const body = db.query("SELECT site, path FROM page_bodies WHERE path = ?").get(page);
      // A table of contents is stored for the letter above it.
      if (!body || BOOK_CONTENTS.test(page)) continue;
      pages++;
      const runs = visibleRuns(decode(pageBody(store, body)));
      const contactAt = runs.findLastIndex((run) => letters(run) === "お問い合わせ先");
      for (const [at, run] of runs.entries()) {
        if (contactAt >= 0 && at >= contactAt && GENERAL_CONTACT.test(run.trim())) continue;
        // The links that follow （前） and （次） name the neighbouring pages.
        if (runs.slice(Math.max(0, at - 2), at + 1).some((each) => /^\s*[(（][前次][)）]/.test(each))) continue;
        const line = run.normalize("NFKC").replace(/\s/g, "");
        if (held.includes(letters(run)) || Object.values(FURNITURE_LINES).some((rule) => rule.test(line))) continue;
        lost.push(`${page}: ${run.trim()}`);
      }
    }
  }
  store.close();
  return { lost, pages };
}
