import { defineKind } from "../../model/kind.ts";
import { internalOrder } from "../../model/legal-status.ts";
import { folderOf, isPage, isPageOrPdf } from "../../support/paths.ts";
import { designationsUnder } from "./designations.ts";
import { FOLDER_ID, taxesOfSharedFolder } from "./folders.ts";
import { saysItIsAbolished } from "./pages/abolition.ts";
import { onePerEntry } from "./pages/kind.ts";
import { NTA } from "./site.ts";

const LABEL = "事務運営指針";
const ROOT = "/law/jimu-unei/";

export default defineKind({
  name: "jimu-unei",
  code: 4,
  site: NTA,
  role: "authority",
  label: LABEL,
  weight: 0.85,
  usefulness: 0.8,
  searchTool: "nta_search_jimu_unei",
  isCitedByTitle: true,
  taxesOf: taxesOfSharedFolder,
  legal: internalOrder("通達と同じく、事務運営指針"),
  isDeleted: saysItIsAbolished,
  designationsOf: designationsUnder(LABEL),
  collections: [
    {
      id: "jimu-unei",
      kind: "jimu-unei",
      label: LABEL,
      priority: 6,
      indexes: [`${ROOT}jimu.htm`],
      lists: (path) => path.startsWith(ROOT) && isPageOrPdf(path) && !path.includes("/kaisei/"),
    },
  ],
  taxonomies: "shotoku hojin sozoku shozei tyousyu sonota pdf".split(" "),
  idForm: FOLDER_ID,
  ...onePerEntry({
    layout: "letter",
    identify(path) {
      const place = path.slice(ROOT.length);
      return {
        docId: place.replace(/(\/(index|00|01)\.html?|\.\w+)$/, ""),
        taxonomy: place.split("/")[0] ?? "",
        alias: isPage(path) ? folderOf(place).slice(0, -1) : undefined,
      };
    },
    // Chapters can lie in a sibling folder, such as 010625-2/ beside 010625/.
    hasPart: (entry, path) => path.startsWith(folderOf(entry).slice(0, -1)) && !path.includes("/kaisei/"),
  }),
});
