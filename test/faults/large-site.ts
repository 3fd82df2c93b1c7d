import { clause, link, page } from "../../src/demo/markup.ts";
import { sampleSite } from "../support/sample.ts";
import { CONTENTS } from "../support/sample-paths.ts";

export const WORDS = "download tsutatsu --book 法基通";
export const CLAUSES_A_PAGE = 20;
export const pathOf = (section) => `/law/tsutatsu/kihon/hojin/30/${section}.htm`;

/** One circular, long enough that work on it can be interrupted. `publish` puts a word at both ends of every clause. */
export function largeSite(sections) {
  const site = sampleSite(new Map());
  site.publish = (word) => {
    const numbers = Array.from({ length: sections }, (_, at) => at + 1);
    const lines = numbers.map((section) => `<p>${link(pathOf(section), `第${section}節　通則`)}</p>`);
    site.pages.set(CONTENTS, page("目次", `<h2>第30章　見本</h2>${lines.join("")}`));
    for (const section of numbers) {
      const clauses = Array.from({ length: CLAUSES_A_PAGE }, (_, at) =>
        clause(
          `30-${section}-${at + 1}`,
          `取扱い${at}`,
          `${word}の書き出し。`,
          filler(section * 100 + at),
          `${word}の結び。`,
        ),
      );
      site.pages.set(pathOf(section), page(`第${section}節　通則`, clauses.join("")));
    }
  };
  site.publish("初版");
  return site;
}

function filler(seed) {
  return `${Array.from({ length: 200 }, (_, at) => String.fromCharCode(0x5000 + (Bun.hash.xxHash32(String(at), seed) % 2000))).join("")}。`;
}
