import { defineKind } from "../../model/kind.ts";
import { legalStatus } from "../../model/legal-status.ts";
import { decisionsCitedIn } from "./cited.ts";
import { absenceOf, doubtAbout, idKey, namesOf, volumeHeading } from "./names.ts";
import { DECISION, SUMMARY_LIST, TOPIC, VOLUME_LIST } from "./paths.ts";
import { recitalsIn, SECTION, SECTIONS } from "./sections.ts";
import { KFS } from "./site.ts";
import { taxesOf, taxHeading } from "./taxes.ts";

const LABEL = "裁決";
const ID = String.raw`\d{1,3}/[pd]?\d{1,8}(?:_\d+)?(?![\d/])`;
const LAW_OF_ITS_DAY = "裁決が引用する法令・通達は当時のもので、現在とは内容や条項の番号が違うことがあります。";

export default defineKind({
  name: "saiketsu",
  code: 10,
  site: KFS,
  role: "case",
  label: LABEL,
  usefulness: 0.5,
  isLong: true,
  cue: /裁決(?!書)|審判所の(?:判断|見解)|争われ|争った|争いにな|[判事]例で[はの]|(?:され|られ|なっ|かかっ)た(?:事例|ケース|例)/,
  examples: { words: "慰安旅行 給与", id: "126/01" },
  legal: legalStatus(
    false,
    `裁決は、その事件に限って原処分庁などの関係行政庁を拘束します（国税通則法第102条）。ほかの事件の税務署や納税者、裁判所は拘束せず、後の訴訟で結論が変わっていることもあります。${LAW_OF_ITS_DAY}`,
  ),
  datedCitations: LAW_OF_ITS_DAY,
  collections: [
    {
      id: "saiketsu",
      kind: "saiketsu",
      label: "公表裁決事例",
      priority: 10,
      indexes: [VOLUME_LIST, SUMMARY_LIST],
      lists: (path) => DECISION.test(path) || TOPIC.test(path),
      toleratesDeadIndexes: TOPIC,
    },
  ],
  readIndex: async (file) => (await import("./indexes.ts")).readIndex(file),
  read: async (entry) => (await import("./read.ts")).read(entry),
  // Only the index says which tax a decision is of.
  identify: (path) => ({ docId: DECISION.exec(path)?.[1] ?? "", taxonomy: "" }),
  taxesOf,
  filingsOf: ({ docId, taxonomy }) => [
    ["税目別", taxHeading(taxonomy)],
    ["巻別", volumeHeading(docId)],
  ],
  otherNames: ["裁決事例集", "裁決事例", "公表裁決事例", "裁決集"],
  isByOutsiders: true,
  cite: ({ docId }) => (/^[\w/-]*$/.test(docId) ? `${LABEL} ${docId}` : docId),
  idKey,
  idForm: ID,
  bareId: (text) => (/^\d{1,3}\/p?\d{1,4}$/.test(text) ? text : undefined),
  citationsIn: decisionsCitedIn,
  names: { of: namesOf, doubtAbout, absenceOf },
  sections: SECTIONS,
  recitalsIn,
  isSummaryOnly: ({ blocks }) => !blocks.some(({ section }) => section === SECTION.finding),
});
