import { expect, test } from "bun:test";
import fc from "fast-check";
import { dayInJapan, firstDateIn, parseDay, startOfDay } from "../../src/japanese/dates.ts";

test.each(["2019-05-01", "2019/5/1", "20190501", "２０１９年５月１日", "令和元年5月1日", "令1.5.1", "r1.5.1"])(
  "%s is a day",
  (typed) => expect(parseDay(typed)).toBe("2019-05-01"),
);

test.each(["2026-02-29", "2026-13-01", "2026-04-00", "01/02/2026", "26-4-1", "令和0年1月1日", "2026-04", "昨日", ""])(
  "%j is no day",
  (typed) => expect(parseDay(typed)).toBeUndefined(),
);

test("the first era date of a text", () => {
  expect(firstDateIn("［令和８年４月１日現在］平成2年1月1日")).toBe("2026-04-01");
  expect(firstDateIn("令和8年分")).toBeUndefined();
});

test("a day in Japan begins at 15:00 UTC", () => expect(startOfDay("2026-04-01")).toBe("2026-03-31T15:00:00.000Z"));

test("every instant lies within its day, which reads back in era spelling", () => {
  const instants = fc.date({ min: new Date("2020-01-01"), max: new Date("2100-01-01"), noInvalidDate: true });
  const holds = (date) => {
    const instant = date.toISOString();
    const day = dayInJapan(instant);
    expect(startOfDay(day) <= instant && instant < startOfDay(day, 1)).toBe(true);
    const [year, month, dayOfMonth] = day.split("-").map(Number);
    expect(parseDay(`令和${year - 2018}年${month}月${dayOfMonth}日`)).toBe(day);
  };
  fc.assert(fc.property(instants, holds), { seed: 1 });
});
