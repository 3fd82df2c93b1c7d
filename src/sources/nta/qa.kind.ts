import { defineKind } from "../../model/kind.ts";
import { referenceMaterial } from "../../model/legal-status.ts";
import { numberKey } from "./circulars/clause-number.ts";
import { taxesOfSharedFolder } from "./folders.ts";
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
  taxesOf: taxesOfSharedFolder,
  idKey: numberKey,
  fetchesOnDemand: true,
  legal: referenceMaterial("質疑応答事例"),
  layout: "case",
  collections: QA_TOPICS.map((topic) => ({
    id: `qa/${topic}`,
    kind: "qa",
    label: `質疑応答事例（${topic}）`,
    indexes: [`/law/shitsugi/${topic}/01.htm`],
    lists: (path) => CASE.exec(path)?.[1] === topic,
    taxonomy: topic,
  })),
  taxonomies: [...QA_TOPICS],
  identify(path) {
    const [, topic = "", category = "", id = ""] = CASE.exec(path) ?? [];
    return { docId: `${topic}/${category}/${id}`, taxonomy: topic };
  },
});
