import { defineKind } from "../../model/kind.ts";
import { referenceMaterial } from "../../model/legal-status.ts";
import { folderOf, withoutFileEnding } from "../../support/paths.ts";
import { numberKey } from "./circulars/clause-number.ts";
import { FOLDER_ID, taxesOfSharedFolder } from "./folders.ts";
import { onePerEntry } from "./pages/kind.ts";
import { NTA } from "./site.ts";

export const QA_TOPICS = ["shotoku", "gensen", "joto", "sozoku", "hyoka", "hojin", "shohi", "inshi", "hotei"] as const;

const CASE = /^\/law\/shitsugi\/([a-z]+)\/(\d[\w-]*)\/(\d[\w-]*)\.htm$/;

export default defineKind({
  name: "qa",
  code: 2,
  site: NTA,
  role: "explanation",
  docType: "qa-jirei",
  label: "質疑応答事例",
  weight: 0.7,
  usefulness: 0.9,
  searchTool: "nta_search_qa",
  isCitedByTitle: true,
  taxesOf: taxesOfSharedFolder,
  idKey: numberKey,
  fetchesOnDemand: true,
  legal: referenceMaterial("質疑応答事例"),
  collections: QA_TOPICS.map((topic) => ({
    id: `qa/${topic}`,
    kind: "qa",
    label: `質疑応答事例（${topic}）`,
    priority: 3,
    indexes: [`/law/shitsugi/${topic}/01.htm`],
    lists: (path) => CASE.exec(path)?.[1] === topic,
    taxonomy: topic,
    hasHeadings: true,
  })),
  taxonomies: [...QA_TOPICS],
  narrowedBy: "topic",
  idForm: FOLDER_ID,
  bareId: (text) => (new RegExp(`^(?:${QA_TOPICS.join("|")})/\\w{1,3}/[\\w-]{1,5}$`).test(text) ? text : undefined),
  // A case's id is its address, but for a few that the Agency did not pad.
  pathOf: (docId) => `/law/shitsugi/${docId}.htm`,
  ...onePerEntry({
    layout: "case",
    identify(path) {
      const [, topic = "", category = "", id = ""] = CASE.exec(path) ?? [];
      return { docId: `${topic}/${category}/${id}`, taxonomy: topic };
    },
    // A page beside the cases that is not numbered like one, or is named after one, is an appendix.
    hasPart: (entry, path) =>
      path.startsWith(`${withoutFileEnding(entry)}_`) ||
      (folderOf(path) === folderOf(entry) && !CASE.test(path) && !path.endsWith("/index.htm")),
  }),
});
