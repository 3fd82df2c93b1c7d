import { defineKind } from "../../model/kind.ts";
import { internalOrder } from "../../model/legal-status.ts";
import { folderOf, isPageOrPdf } from "../../support/paths.ts";
import { BOOKS, contentsPath, coverPath } from "./circulars/books.ts";
import kaisei from "./kaisei.kind.ts";
import { noticeKind } from "./notices/kind.ts";
import { CIRCULARS_ROOT, INFORMATION_ROOT } from "./notices/places.ts";

const INDEXES = [
  "shotoku/shinkoku/sinkoku shotoku/gensen/gensen shotoku/joto-sanrin/sanrin shotoku/sochiho/sotihou",
  "sozoku/souzoku hyoka/zaisan sozoku/sochiho/sotihou hojin/houzin hojin/sochiho/sotihou",
  "kansetsu/syouhi kansetsu/sochiho/sotihou chosyu/chosyu zeimuchosa/zeimuchosa hotei/shiryo zeirishi/zeirishi2",
  "denshichoubo/index sonota/sonota sonota/sochiho/sotihou",
].flatMap((line) => line.split(" "));

export default defineKind({
  code: 8,
  role: "authority",
  weight: 0.9,
  usefulness: 0.75,
  isLong: true,
  cue: /個別通達/,
  examples: { words: "区分所有財産 評価", id: "hojin/890301" },
  legal: internalOrder("通達"),
  ...noticeKind("kobetsu", "個別通達", {
    priority: 8,
    indexes: INDEXES.map((index) => `${CIRCULARS_ROOT}${index}.htm`),
    // The lists of each circular's amendments. The Agency has also typed kaise6.htm, and 141027/kaisei.htm is a circular.
    subindexes: /^\/law\/tsutatsu\/kobetsu\/.*(?<!\/\d{6})\/kaise\w*\.htm$/,
    lists: (path) => path.startsWith("/law/") && isPageOrPdf(path) && !belongsElsewhere(path),
  }),
});

/** The indexes also list the books, their amendments and some 情報. */
function belongsElsewhere(path: string): boolean {
  return (
    path.startsWith(INFORMATION_ROOT) ||
    /^\/law\/(?:tsutatsu\/)?\w+\.htm$/.test(path) ||
    BOOKS.some((book) => path.startsWith(folderOf(contentsPath(book))) || path === coverPath(book)) ||
    kaisei.collections.some(({ indexes }) => indexes.includes(path))
  );
}
