import { expect } from "bun:test";
import { clause } from "../../src/demo/markup.ts";
import { statutePages } from "../../src/demo/statutes.ts";
import { afterDownload, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { CONTENTS } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";
import { addCase, addSection, HOJIN, once, serving } from "./fixtures.ts";

/** A place with the entries of all its pages. */
export async function wholePlace(call, place) {
  const first = await call("nta_browse", place ? { place } : {});
  for (let last = first; last.next_actions; first.entries.push(...last.entries))
    last = await call("nta_browse", last.next_actions[0].example);
  return first;
}

/** Follows every entry from the shelves down, and gives the citations that it finds. */
export async function walk(call, place = "") {
  const { code, error, entries, count, browse } = await wholePlace(call, place);
  expect(code, error).toBeUndefined();
  expect(browse ?? "").toBe(place);
  const citations = new Set(entries.flatMap(({ citation }) => citation ?? []));
  // The list of shelves has each book twice over: on its own, and in its kind.
  for (const entry of entries.filter(({ type, count }) => count > 0 && (place || type === "kind"))) {
    const below = await walk(call, entry.browse);
    expect([entry.browse, below.size]).toEqual([entry.browse, entry.count]);
    for (const citation of below) citations.add(citation);
  }
  expect([place, citations.size]).toEqual([place, count]);
  return citations;
}

/** A site with the sample statutes and decisions, all loaded. Shared. */
export const everyKindUser = once(async () => {
  const site = sampleSite();
  addSection(site, CONTENTS, `${HOJIN}/10/01.htm`, "第10章　圧縮記帳", "第1節　通則", ...clausesNumbered("10-1", 120));
  addSection(site, CONTENTS, `${HOJIN}/11/01.htm`, "第11章　引当金", "第1節　通則", ...clausesNumbered("11-1", 400));
  addSection(
    site,
    CONTENTS,
    `${HOJIN}/12/01.htm`,
    "第12章　欠損金",
    "第1節　総則",
    clause("12-1-1", "前の版", "前の文。"),
  );
  addSection(
    site,
    CONTENTS,
    `${HOJIN}/12/02.htm`,
    "第12章　欠損金",
    "第1節　総則",
    clause("12-1-1", "後の版", "後の文。"),
  );
  site.edit("/law/shitsugi/hojin/01.htm", "</ul>", "</ul ><p>（費用の計上）</p><p>●　役員</p><ul></ul>");
  addCase(site, "hojin/02/01", "法人税法第34条の適用と、その届出", "届け出ます。");
  const env = { HOUKI_NTA_EGOV_URL: sampleSite(statutePages()).url, HOUKI_NTA_KFS_URL: sampleSite().url };
  return serving(await afterDownload(workspace({ site, env }), site));
});

function clausesNumbered(section, count) {
  return Array.from({ length: count }, (_, at) =>
    clause(`${section}-${at + 1}`, `見出し${at + 1}`, `${section}の${at}番目の文。`),
  );
}

/** Has 法基通 with a dead page in 第9章. */
export async function deadPageUser() {
  const site = sampleSite();
  addSection(site, CONTENTS, `${HOJIN}/09/07.htm`, "第9章　その他の損金", "第7節　その他の経費");
  addSection(site, CONTENTS, `${HOJIN}/10/01.htm`, "第10章　圧縮記帳", "第1節　通則", ...clausesNumbered("10-1", 2));
  return loadedWorkspace(site, "download tsutatsu --book 法基通");
}
