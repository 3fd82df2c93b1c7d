import { defineKind } from "../../model/kind.ts";
import { internalOrder } from "../../model/legal-status.ts";
import { folderOf, isPage, isPageOrPdf, withoutFileEnding } from "../../support/paths.ts";
import { BOOKS } from "./circulars/books.ts";
import { numbersOfLetter } from "./designations.ts";
import { FOLDER_ID, taxesOfSharedFolder } from "./folders.ts";
import { saysItIsAbolished } from "./pages/abolition.ts";
import { onePerEntry } from "./pages/kind.ts";
import { NTA } from "./site.ts";

const LABEL = "改正通達";
// The amendments of 電帳法取扱通達 have an index although the circular itself is only a PDF.
const INDEXES = [...BOOKS.flatMap((book) => book.amendments ?? []), "kobetsu/sonota/kaisei/kaisei3.htm"];

export default defineKind({
  name: "kaisei",
  code: 5,
  site: NTA,
  role: "notice",
  label: LABEL,
  weight: 0.95,
  usefulness: 0.5,
  searchTool: "nta_search_kaisei_tsutatsu",
  taxesOf: taxesOfSharedFolder,
  legal: internalOrder("通達"),
  isDeleted: saysItIsAbolished,
  designationsOf: numbersOfLetter,
  collections: [
    {
      id: "kaisei",
      kind: "kaisei",
      label: LABEL,
      priority: 7,
      indexes: INDEXES.map((index) => `/law/tsutatsu/${index}`),
      lists: (path) => isPageOrPdf(path) && /^\/law\/.*(\d\d[^/]*|\/kaisei\/[^/]+)\//.test(path),
    },
  ],
  taxonomies: [
    ..."shohi shotoku hojin sisan/sozoku sisan/hyoka tsusoku chosyu inshi".split(" "),
    ..."shotoku/sochiho hojin/sochiho sozoku/sochiho kansetsu/sochiho kansetsu dengenkaihatsu tabako sonota".split(" "),
  ],
  idForm: FOLDER_ID,
  ...onePerEntry({
    layout: "letter",
    // Folder names are dates that recur across taxes, so the id always carries the tax.
    identify(path) {
      const place = path.replace(/^\/law\/(tsutatsu\/(kihon|kobetsu)\/)?/, "");
      const taxonomy = /^(.+?)\/kaisei\//.exec(place)?.[1] ?? place.slice(0, place.indexOf("/"));
      return {
        docId: withoutFileEnding(place.replace("/kaisei/", "/")),
        taxonomy,
        alias: isPage(path) ? place.split("/").at(-2) : undefined,
      };
    },
    hasPart: (entry, path) => path.startsWith(folderOf(entry)),
  }),
});
