import { internalOrder, type Kind } from "../../model/kind.ts";
import { folderOf, isPage, isPageOrPdf } from "../../support/paths.ts";

const LABEL = "事務運営指針";
const ROOT = "/law/jimu-unei/";

export const jimuUnei: Kind = {
  name: "jimu-unei",
  docType: "jimu-unei",
  label: LABEL,
  weight: 0.85,
  legal: internalOrder("通達と同じく、事務運営指針"),
  layout: "letter",
  sources: [
    {
      id: "jimu-unei",
      kind: "jimu-unei",
      label: LABEL,
      indexes: [`${ROOT}jimu.htm`],
      lists: (path) => path.startsWith(ROOT) && isPageOrPdf(path) && !path.includes("/kaisei/"),
    },
  ],
  taxonomies: "shotoku hojin sozoku shozei tyousyu sonota pdf".split(" "),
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
};
