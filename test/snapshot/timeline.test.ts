import { expect, test } from "bun:test";
import fc from "fast-check";
import { mergeRecords } from "../../src/store/snapshot/timeline.ts";

const wording = (text) => ({ title: "題", blocks: [{ type: "paragraph", indent: 1, text }] });
const instant = (day) => new Date(Date.UTC(2026, 0, day + 1)).toISOString();

/** What a DB holds after looking on some days. On each day the site has a wording, or has withdrawn the document. */
function recordOf(site, days) {
  let record = null;
  for (const day of days) {
    const [text, at] = [site[day], instant(day)];
    const isGone = record?.events.at(-1).change === "withdrawn";
    if (!text) {
      if (record && !isGone) record.events.push({ at, change: "withdrawn" });
      continue;
    }
    record ??= {
      kind: "qa",
      docId: "1",
      taxonomy: "shohi",
      path: "/a",
      position: 0,
      missing: 0,
      content: wording(text),
      events: [{ at, change: "first" }],
    };
    const isAmended = record.content.blocks[0].text !== text;
    if (isAmended) for (const event of record.events) event.content ??= record.content;
    if (isGone || isAmended) record.events.push({ at, change: isGone ? "restored" : "amended" });
    Object.assign(record, { content: wording(text), fetchedAt: at });
  }
  return record;
}

const story = ({ events, content }) =>
  events.map((event) => [event.at, event.change, (event.content ?? content).blocks[0].text]);
const wordings = (record) => new Set(story(record).map(([, , text]) => text));
const DAYS = [0, 1, 2, 3, 4, 5, 6, 7];
const site = fc.array(fc.constantFrom("甲", "乙", "丙", null), { minLength: DAYS.length, maxLength: DAYS.length });

test("merging keeps every wording, ends with the newest, is the same from both sides, and is done after once", () => {
  const property = fc.property(site, fc.subarray(DAYS), fc.subarray(DAYS), (site, ourDays, theirDays) => {
    const [ours, theirs] = [recordOf(site, ourDays), recordOf(site, theirDays)];
    fc.pre(ours !== null && theirs !== null);
    const merged = mergeRecords(ours, theirs);
    expect(wordings(merged)).toEqual(wordings(ours).union(wordings(theirs)));
    const newer = theirs.fetchedAt > ours.fetchedAt ? theirs : ours;
    expect([merged.content, merged.fetchedAt]).toEqual([newer.content, newer.fetchedAt]);
    const withdrawals = [ours, theirs]
      .map(({ events }) => events.at(-1))
      .filter(({ change }) => change === "withdrawn");
    expect(merged.events.at(-1).change === "withdrawn").toBe(withdrawals.some(({ at }) => at > newer.fetchedAt));
    // Nothing is invented: each event is true of its day.
    for (const [at, change, text] of story(merged))
      expect(site[new Date(at).getUTCDate() - 1]).toBe(change === "withdrawn" ? null : text);
    expect(story(mergeRecords(theirs, ours))).toEqual(story(merged));
    for (const again of [ours, theirs, merged]) expect(mergeRecords(merged, again)).toEqual(merged);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("two wordings seen at one instant do not multiply", () => {
  const merged = mergeRecords(recordOf(["甲"], [0]), recordOf(["乙"], [0]));
  expect(mergeRecords(merged, merged).events).toHaveLength(2);
});
