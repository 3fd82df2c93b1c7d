import { join } from "node:path";
import { samplePages } from "../../src/demo/pages.ts";
import { KIND_NAMES } from "../../src/sources/index.ts";
import { saysItIsAbolished } from "../../src/sources/nta/pages/abolition.ts";
import { contentOf } from "../../src/sources/nta/pages/content.ts";
import { documentOf, documentsOf } from "../../src/store/documents.ts";
import { openStore } from "../../src/store/open.ts";
import { parsed, read } from "../crawl/fixtures.ts";
import { loadedWorkspace } from "../support/sample.ts";
import { CLAUSES, FIRST, LAST } from "./clause-pages.ts";
import {
  ABOLITIONS,
  IMAGES,
  MARKUP,
  PDF_LINKS,
  REFERENCE_AFTER_DELETED_TABLE,
  STRUCK_TEXT,
  TABLES,
} from "./rule-pages.ts";

export const RECORD = join(import.meta.dir, "fingerprint.json");

const withSortedKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
const hash = (value) => Bun.hash.crc32(JSON.stringify(value, withSortedKeys)).toString(36);
const contentIn = (markup) => contentOf("", parsed(markup).blocks);
const wordingsIn = ({ documents }) => documents.map(({ docId, appendix, content }) => [docId, appendix, content]);

async function sampleDocuments() {
  const store = openStore((await loadedWorkspace()).db);
  const rows = KIND_NAMES.flatMap((kind) => documentsOf(store, kind));
  const documents = rows.map((row) => hash([row.key, row.deleted, documentOf(store, row).content]));
  store.close();
  return documents.sort();
}

/** For each fixture, "hash of the page/hash of what is read from it". The first tells an edited fixture from a changed reader. */
export async function fingerprints() {
  const fixtures = [
    ["the sample site", [...samplePages()], await sampleDocuments()],
    ...[...MARKUP, ...IMAGES, ...STRUCK_TEXT, ...TABLES].map(([name, markup]) => [name, markup, contentIn(markup)]),
    ...(await Promise.all(
      CLAUSES.map(async ([name, markup]) => [
        `clause: ${name}`,
        markup,
        wordingsIn(await read("法基通", FIRST + markup + LAST)),
      ]),
    )),
    ...PDF_LINKS.map(([markup], at) => [`PDF link ${at}`, markup, contentIn(markup)]),
    ...ABOLITIONS.map(([text], at) => [`abolition ${at}`, text, saysItIsAbolished(contentIn(`<p>${text}</p>`))]),
    ["appendices", REFERENCE_AFTER_DELETED_TABLE, wordingsIn(await read("評基通", REFERENCE_AFTER_DELETED_TABLE))],
  ];
  return Object.fromEntries(fixtures.map(([name, page, reading]) => [name, `${hash(page)}/${hash(reading)}`]));
}

/** The fixtures whose page is as it was, but reads differently. */
export function readDifferently(recorded, current) {
  const pageOf = (fingerprint) => fingerprint?.split("/")[0];
  return Object.keys(current).filter(
    (name) => pageOf(recorded[name]) === pageOf(current[name]) && recorded[name] !== current[name],
  );
}
