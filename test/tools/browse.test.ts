import { expect, test } from "bun:test";
import { KIND_NAMES } from "../../src/sources/index.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { walk } from "./browsing.ts";

const user = await loadedWorkspace();
const { call } = await user.serve();

test("SPEC-NTA-BROWSE-001 the shelves are every kind and book, with what is not downloaded", async () => {
  const { json } = await loadedWorkspace(sampleSite(), "download tsutatsu --book 法基通");
  const { entries, complete } = await json("browse");
  const shelf = (name) => entries.find(({ browse }) => browse === name);
  expect(entries.filter(({ type }) => type === "kind").map(({ browse }) => browse)).toEqual(KIND_NAMES);
  expect(complete).toBe(false);
  expect(shelf("法基通")).toMatchObject({ type: "book", title: "法人税基本通達", complete: true });
  expect(shelf("法基通").count).toBeGreaterThan(0);
  expect(shelf("法基通").download).toBeUndefined();
  expect(shelf("所基通")).toMatchObject({ count: 0, complete: false });
  expect(shelf("所基通").download).toContain("download tsutatsu --book=所基通");
  expect(shelf("qa").download).toContain("download qa");
  for (const name of ["所法", "インボイスQ&A"]) expect(shelf(name)).toMatchObject({ type: "book", count: 0 });
});

test("SPEC-NTA-BROWSE-002 a walk from the shelves reaches every document", async () => {
  const { documents, appendices } = await user.json("list all");
  const all = [...documents, ...appendices].map(({ citation }) => citation);
  expect([...(await walk(call))].sort()).toEqual(all.sort());
});
