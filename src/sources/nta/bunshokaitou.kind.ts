import { defineKind } from "../../model/kind.ts";
import { legalStatus } from "../../model/legal-status.ts";
import { folderOf, isPage, isPageOrPdf, withoutFileEnding } from "../../support/paths.ts";
import { designationsOfLetter } from "./designations.ts";
import { FOLDER_ID, headOfficeSpelling, taxesOfFolder } from "./folders.ts";
import { saysItIsAbolished } from "./pages/abolition.ts";
import { onePerEntry } from "./pages/kind.ts";
import { NTA } from "./site.ts";

const LABEL = "文書回答事例";
const CASE = /^(?:\/law|\/about\/organization\/([a-z]+))\/bunshokaito\/([\w-]+)\/(.+)$/;
// The oldest answers were issued as circulars, and the lists link to them where they lie.
const ISSUED_AS_CIRCULAR = /^\/law\/(?:tsutatsu|joho-zeikaishaku)\/.*\/\d{4,}\//;
const TAXONOMIES = "shotoku gensen joto-sanrin sozoku zoyo hyoka hojin shohi inshi shozei sonota".split(" ");

export default defineKind({
  name: "bunshokaitou",
  code: 3,
  site: NTA,
  role: "case",
  label: LABEL,
  weight: 0.9,
  usefulness: 0.75,
  searchTool: "nta_search_bunshokaitou",
  isCitedByTitle: true,
  taxesOf: taxesOfFolder,
  legal: legalStatus(
    false,
    "文書回答事例は個別の照会に対する回答で、一般的な法的拘束力はありません。根拠は通達と法令で確かめてください。",
  ),
  isDeleted: saysItIsAbolished,
  designationsOf: designationsOfLetter,
  collections: [
    {
      id: "bunshokaitou",
      kind: "bunshokaitou",
      label: LABEL,
      priority: 5,
      indexes: ["/law/bunshokaito/01.htm"],
      subindexes: /^\/law\/bunshokaito\/[\w-]+\/\d\d(_\d)?\.htm$/,
      lists: (path) => isPageOrPdf(path) && (CASE.test(path) || ISSUED_AS_CIRCULAR.test(path)),
    },
  ],
  taxonomies: TAXONOMIES,
  usualTaxonomy: headOfficeSpelling,
  idForm: FOLDER_ID,
  isByOutsiders: true,
  ...onePerEntry({
    layout: "ruling",
    identify(path) {
      const [, bureau, taxonomy, rest] = CASE.exec(path) ?? [];
      if (!taxonomy || !rest) {
        const folders = path.split("/").slice(2);
        const known = folders.findLast((folder) => TAXONOMIES.includes(folder));
        return { docId: withoutFileEnding(folders.join("/")), taxonomy: known ?? "sonota" };
      }
      const place = `${bureau ? `${bureau}/` : ""}${taxonomy}/${rest}`;
      const alias = rest.includes("/") && isPage(path) ? folderOf(place).slice(0, -1) : undefined;
      return { docId: withoutFileEnding(place), taxonomy, alias };
    },
    // A case that lies directly in a tax folder shares that folder with other cases.
    hasPart: (entry, path) =>
      path.startsWith(CASE.exec(entry)?.[3]?.includes("/") === false ? withoutFileEnding(entry) : folderOf(entry)),
  }),
});
