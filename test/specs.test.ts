import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, workspace } from "./support/workspace.ts";

const ID = /SPEC-NTA(?:-[A-Z]+)+-\d{3}/g;
// The name is the first string of a call that goes on to a function, or the only argument of a todo.
const TEST_NAME = /\(\s*(["'`])((?:(?!\1).)*)\1,\s*(?:async )?\(|\.todo\(\s*(["'`])(.*?)\3/g;

function filesIn(pattern) {
  return [...new Bun.Glob(pattern).scanSync(ROOT)].map((name) => readFileSync(join(ROOT, name), "utf8"));
}

const specified = filesIn("specs/*.md").flatMap((text) => text.match(/(?<=^- \*\*)SPEC-[^*]+/gm) ?? []);
const tested = filesIn("test/**/*.test.ts")
  .flatMap((source) => [...source.matchAll(TEST_NAME)])
  .flatMap((match) => (match[2] ?? match[4]).match(ID) ?? []);

test("no two spec items share an id", () => {
  expect(specified.length).toBeGreaterThan(0);
  expect(specified.filter((id, index) => specified.indexOf(id) !== index)).toEqual([]);
});

test("every spec id is in the name of a test", () => {
  expect(specified.filter((id) => !tested.includes(id))).toEqual([]);
});

test("no test names an id that no spec has", () => {
  expect(tested.filter((id) => !specified.includes(id))).toEqual([]);
});

test("every served tool has a spec file with its name as the title", async () => {
  const { tools } = await (await workspace().serve()).client.listTools();
  const titles = filesIn("specs/*.md").flatMap((text) => /^# .*/.exec(text)?.[0].match(/\w+/g) ?? []);
  expect(tools.map(({ name }) => name).filter((name) => !titles.includes(name))).toEqual([]);
});
