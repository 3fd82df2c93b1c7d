import { expect, test } from "bun:test";
import { readReferences } from "../../src/citations/references.ts";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";

test("a lone article, paragraph or number continues the reference before it", () => {
  const { laws, circulars, unread } = readReferences([
    "法人税法第２条第12号の８、第57条の２第１項、第３項",
    "法人税基本通達9-2-32(1)、9-2-33",
  ]);
  expect(laws).toMatchObject([
    { law_name: "法人税法", article: "2", item: "12の8" },
    { law_name: "法人税法", article: "57の2", paragraph: 1 },
    { law_name: "法人税法", article: "57の2", paragraph: 3, raw: "第3項" },
  ]);
  expect(circulars.map(({ clause }) => clause)).toEqual(["9-2-32(1)", "9-2-33"]);
  expect(unread).toEqual([]);
});

test("a single circular is named by its title, even one that holds an article", () => {
  const name = "租税特別措置法第40条の見本の取扱いについて";
  expect(readReferences([`昭和55年4月1日直資2-1「${name}」13、14`])).toMatchObject({
    laws: [],
    circulars: [
      { name, clause: "13" },
      { name, clause: "14" },
    ],
  });
});

test("what cannot be read is left out, and ends the continuation", () => {
  expect(readReferences(["所得税法、最高裁平成2年1月1日判決、第3条"])).toEqual({
    laws: [{ law_name: "所得税法", raw: "所得税法" }],
    circulars: [],
    unread: ["最高裁平成2年1月1日判決", "第3条"],
  });
});

test.skipIf(!hasReplica)(
  "98% of the fragments under 【関係法令通達】 are read, counting the notes printed there as unread",
  async () => {
    const sections = corpusOf((await replicaWorkspace()).db, ["qa"]).flatMap(
      ({ text }) => text.split("【関係法令通達】\n")[1] ?? [],
    );
    const fragments = sections.flatMap((section) => section.split(/[、，,\n]/)).filter((each) => each.trim());
    const unread = sections
      .flatMap((section) => readReferences([section]).unread)
      .flatMap((each) => each.split(/[、,]/));
    expect(fragments.length).toBeGreaterThan(5000);
    expect(unread.length / fragments.length).toBeLessThanOrEqual(0.02);
  },
  120_000,
);
