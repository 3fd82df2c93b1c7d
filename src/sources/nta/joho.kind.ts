import { defineKind } from "../../model/kind.ts";
import { referenceMaterial } from "../../model/legal-status.ts";
import { isPageOrPdf, isPdf } from "../../support/paths.ts";
import { noticeKind } from "./notices/kind.ts";
import { INFORMATION_ROOT } from "./notices/places.ts";

const INDEXES = [
  "shotoku/shinkoku/shinkoku shotoku/gensen/gensen shotoku/joto-sanrin/sanrin sozoku/souzoku hyoka/hyouka",
  "hojin/houzin shohi/syouhi inshi/inshi kihatsuyu/kihatsuyu tabacco/tabacco sonota/sonota-mokuji",
  "sonota/jirei/index sonota/jirei/07_1",
].flatMap((line) => line.split(" "));

// The indexes also point to leaflets and to circulars. Their 質疑応答事例 are another kind's.
const PLACES = /^\/(?:law\/(?:joho-zeikaishaku|tsutatsu)\/.+\/|publication\/pamph\/)/;

export default defineKind({
  code: 9,
  role: "notice",
  weight: 0.8,
  usefulness: 0.6,
  isLong: true,
  cue: /趣旨説明|あらまし|[QＱ][&＆][AＡ]|FAQ/i,
  examples: { words: "経理 方式", id: "hojin/240601" },
  legal: referenceMaterial("情報（趣旨説明、Q&A など）"),
  ...noticeKind("joho", "情報", {
    priority: 9,
    indexes: INDEXES.map((index) => `${INFORMATION_ROOT}${index}.htm`),
    subindexes: /^\/law\/joho-zeikaishaku\/.*\/kako\w*\.htm$/,
    lists: (path) => isPageOrPdf(path) && (PLACES.test(path) || (isPdf(path) && path.startsWith("/"))),
  }),
});
