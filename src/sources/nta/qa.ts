import { type Kind, referenceMaterial } from "../../model/kind.ts";

export const QA_TOPICS = ["shotoku", "gensen", "joto", "sozoku", "hyoka", "hojin", "shohi", "inshi", "hotei"] as const;

const CASE = /^\/law\/shitsugi\/([a-z]+)\/(\d[\w-]*)\/(\d[\w-]*)\.htm$/;

export const qa: Kind = {
  name: "qa",
  docType: "qa-jirei",
  label: "質疑応答事例",
  weight: 0.7,
  legal: referenceMaterial("質疑応答事例"),
  layout: "case",
  sources: QA_TOPICS.map((topic) => ({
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
};
