import { describe, expect, test } from "bun:test";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadedWorkspace } from "../support/sample.ts";
import { onTerminal, runOnTerminal } from "../support/terminal.ts";

const user = await loadedWorkspace();
const PLAIN = { NO_COLOR: "1" };

describe("HOUKI_NTA_OUTPUT", () => {
  const env = { ...PLAIN, HOUKI_NTA_OUTPUT: "text" };

  test("SPEC-NTA-TERMINAL-001 makes text the default on a terminal only", async () => {
    const text = await onTerminal(user, "get No.1120 --text", { env: PLAIN });
    expect(await onTerminal(user, "get No.1120", { env })).toBe(text);
    expect(await onTerminal(user, "get No.1120", { env: { ...PLAIN, HOUKI_NTA_OUTPUT: " Text " } })).toBe(text);
    expect((await user.run("get No.1120", { env })).json.citation).toBe("No.1120");
    expect(await onTerminal(user, "get 法基通9-2-99", { env })).toStartWith("エラー: ");
  });

  test.each(["--json", "--no-text", "--format json"])("SPEC-NTA-TERMINAL-001 gives way to %s", async (flag) => {
    expect(JSON.parse(await onTerminal(user, `get No.1120 ${flag}`, { env })).citation).toBe("No.1120");
  });

  test("SPEC-NTA-TERMINAL-001 is refused with any other value, as --text is with --json", async () => {
    const { code, json } = await user.run("status", { env: { HOUKI_NTA_OUTPUT: "txt" } });
    expect([code, json.error]).toEqual([2, expect.stringContaining('HOUKI_NTA_OUTPUT の値 "txt"')]);
    expect((await user.run("status --text --json")).code).toBe(2);
  });

  test("never reaches the MCP server", async () => {
    const { call } = await user.serve({ HOUKI_NTA_OUTPUT: "txt" });
    expect((await call("nta_get", { citation: "法基通9-2-99" })).hint).toContain("nta_search_tsutatsu");
  });
});

describe("the pager", () => {
  const file = join(user.home, "paged.txt");
  const LONG = "get 所基通36-30 --text";
  const paged = (words, pager, options) => {
    rmSync(file, { force: true });
    return runOnTerminal(user, words, { rows: 6, env: { ...PLAIN, PAGER: pager }, ...options });
  };

  test.each([LONG, "--help"])("SPEC-NTA-TERMINAL-002 is given the whole of %s", async (words) => {
    const whole = await onTerminal(user, words, { env: PLAIN });
    expect(await paged(words, "cat > paged.txt")).toEqual({ code: 0, shown: "" });
    expect(readFileSync(file, "utf8")).toBe(whole);
  });

  test("SPEC-NTA-TERMINAL-002 is not used for what fits, for JSON, or in a pipe", async () => {
    expect((await paged(LONG, "cat > paged.txt", { rows: 200 })).shown).toContain("4泊5日");
    expect((await paged("get 所基通36-30", "cat > paged.txt")).shown).toContain("4泊5日");
    expect((await user.run(LONG, { env: { PAGER: "cat > paged.txt" } })).stdout).toContain("4泊5日");
    expect(existsSync(file)).toBe(false);
  });

  test.each(["no-such-pager", "false", " "])("SPEC-NTA-TERMINAL-002 loses nothing when it is %p", async (pager) => {
    const { code, shown } = await paged(LONG, pager);
    expect(code).toBe(0);
    expect(shown).toEndWith(await onTerminal(user, LONG, { env: PLAIN }));
  });

  test("SPEC-NTA-TERMINAL-002 may be left early, and the exit code is the command's", async () => {
    writeFileSync(join(user.home, "memo.txt"), "法基通9-2-99を参照。\n".repeat(3000));
    expect(await paged("verify memo.txt --text", "true")).toEqual({ code: 1, shown: "" });
  });

  test.if(Bun.which("less") !== null)("is less unless set, in colour and in Japanese", async () => {
    let hasQuit = false;
    const onScreen = (screen, terminal) => {
      if (hasQuit || !screen.includes("\n:")) return;
      hasQuit = true;
      terminal.write("q");
    };
    const { code, shown } = await runOnTerminal(user, LONG, {
      rows: 6,
      env: { PAGER: undefined, LANG: "C" },
      onScreen,
    });
    expect([code, hasQuit]).toEqual([0, true]);
    expect(shown).toContain("\x1b[36m所基通36-30");
    expect(shown).not.toContain("出典");
  });
});

test("SPEC-NTA-TERMINAL-006 the help has the everyday commands first, in groups, in 60 lines", async () => {
  const lines = (await onTerminal(user, "--help", { env: PLAIN })).split("\n");
  const at = (start) => lines.findIndex((line) => line.startsWith(start));
  const order = [
    "探す・読む",
    "  search ",
    "  get ",
    "  browse ",
    "  web ",
    "確かめる",
    "  verify ",
    "  download ",
    "  serve ",
  ].map(at);
  expect(order).toEqual(order.toSorted((a, b) => a - b));
  expect(order[0]).toBeGreaterThan(0);
  expect(at("  download ")).toBeLessThan(24);
  expect(lines.length).toBeLessThanOrEqual(60);
});
