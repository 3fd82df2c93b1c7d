import { expect, test } from "bun:test";
import fc from "fast-check";
import { articleTarget, citationOfTarget, clauseKey } from "../../src/citations/keys.ts";
import {
  canonicalNumber,
  couldHold,
  inNumberOrder,
  nearestNumbers,
} from "../../src/sources/nta/circulars/clause-number.ts";

test.each([
  ["第47条関係5", "47-5"],
  ["第91条の2", "91の2"],
  ["別表第一第17号文書の28", "17号文書-28"],
  ["23から35共-6", "23~35共-6"],
])("%s is stored as %s", (written, stored) => expect(canonicalNumber(written)).toBe(stored));

test("numbers sort as their book does, and an absent one has neighbours", () => {
  const numbers = ["9-2-9", "9-2-9の2", "9-2-10", "9-10-1", "10-1-1"];
  expect(inNumberOrder(numbers.toReversed())).toEqual(numbers);
  expect(nearestNumbers("9-2-11", numbers, 2)).toEqual(["9-2-10", "9-10-1"]);
});

test("a page could hold the articles of its range only", () => {
  expect(["30-1", "36-1"].map((number) => couldHold(["23~35"], number, "article"))).toEqual([true, false]);
});

test("a shared clause has one key, with or without 共", () => {
  expect(clauseKey("所基通", "36・37共-1")).toBe(clauseKey("所基通", "36・37-1"));
});

test("targets sort by article and read back as citations", () => {
  const article = fc.integer({ min: 1, max: 1050 });
  const holds = (first, second) => {
    expect(articleTarget("民法", `${first}`) < articleTarget("民法", `${second}`)).toBe(first < second);
    expect(citationOfTarget(articleTarget("民法", `${first}の${second}`))).toBe(`民法第${first}条の${second}`);
  };
  fc.assert(fc.property(article, article, holds), { seed: 1 });
});
