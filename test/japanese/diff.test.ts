import { expect, test } from "bun:test";
import fc from "fast-check";
import { diffTexts } from "../../src/japanese/diff.ts";

test("a diff holds the changed sentence, and marks characters", () => {
  expect(diffTexts("前の文。4泊まで。後の文。", "前の文。5泊まで。後の文。")).toEqual([
    {
      before: "4泊まで。",
      after: "5泊まで。",
      parts: [
        { op: "removed", text: "4" },
        { op: "added", text: "5" },
        { op: "same", text: "泊まで。" },
      ],
    },
  ]);
});

test("numbers change whole, and a chance character does not split a change", () => {
  const changed = (before, after) =>
    diffTexts(before, after)[0].parts.flatMap(({ op, text }) => (op === "same" ? [] : text));
  expect(changed("上限は1,000万円。", "上限は1,600万円。")).toEqual(["1,000", "1,600"]);
  expect(changed("旅行は4泊5日まで。", "旅行は5泊6日まで。")).toEqual(["4泊5", "5泊6"]);
});

test("line breaks and spacing are no difference", () => {
  expect(diffTexts("旅行は 4泊まで。以上。", "旅行は\n4泊まで。\n以上。")).toEqual([]);
});

test("the parts of a hunk make up both its wordings, and other words always give a hunk", () => {
  const text = fc.array(fc.constantFrom("あ", "い。", "𠮟", "う\n"), { maxLength: 20 }).map((all) => all.join(""));
  const holds = (before, after) => {
    const hunks = diffTexts(before, after);
    for (const hunk of hunks) {
      const without = (op) => hunk.parts.flatMap((part) => (part.op === op ? [] : part.text)).join("");
      expect([without("added"), without("removed")]).toEqual([hunk.before, hunk.after]);
    }
    if (before.replaceAll("\n", "") !== after.replaceAll("\n", "")) expect(hunks).not.toEqual([]);
  };
  fc.assert(fc.property(text, text, holds), { seed: 1, numRuns: 500 });
});
