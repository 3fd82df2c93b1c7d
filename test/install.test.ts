// These need the npm registry and take about half a minute, so they run only where CI is set.
import { describe, expect, test } from "bun:test";
import { delimiter, join } from "node:path";
import { $ } from "bun";
import { sampleSite } from "./support/sample.ts";
import { ROOT, temporaryFolder, workspace } from "./support/workspace.ts";

// As on a user's machine: no Bun on the PATH, and none of the settings of the npm that runs these tests.
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes("node_modules"))
  .join(delimiter);
const npmEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name))),
  PATH,
};

const SOURCES = {
  "a packed package": async (folder) =>
    join(folder, (await $`npm pack --silent --pack-destination ${folder}`.cwd(ROOT).env(npmEnv).text()).trim()),
  "a git URL": async () => `git+file://${ROOT}`,
};

describe.skipIf(!process.env.CI)("npm install -g", () => {
  test.each(Object.keys(SOURCES))("from %s downloads, searches and serves", async (source) => {
    const prefix = temporaryFolder();
    await $`npm install -g --allow-git=all --prefix ${prefix} ${await SOURCES[source](prefix)}`
      .cwd(prefix)
      .env(npmEnv)
      .quiet();
    const user = workspace({ site: sampleSite(), env: { PATH } });
    const run = (words, stdin = "") =>
      $`${join(prefix, "bin", "houki-nta")} ${words.split(" ")} < ${Buffer.from(stdin || "\n")}`
        .cwd(user.home)
        .env(user.env)
        .quiet()
        .json();
    expect((await run("download tax-answer")).added).toBe(6);
    expect((await run("search 社員旅行")).results[0].citation).toBe("No.2603");
    const { result } = await run("serve", '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n');
    expect(result.tools[0].name).toBe("nta_search");
  });
});
