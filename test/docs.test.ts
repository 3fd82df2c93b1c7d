import { describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { COMMANDS } from "../src/cli/commands.ts";
import { statutePages } from "../src/demo/statutes.ts";
import { copyOf, loadedWorkspace, sampleSite } from "./support/sample.ts";
import { EXECUTABLE, ROOT } from "./support/workspace.ts";

const pages = [
  ...new Bun.Glob("{README*.md,CHANGELOG.md}").scanSync(ROOT),
  ...new Bun.Glob("docs/*.md").scanSync(ROOT),
].sort();
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block);
const loaded = loadedWorkspace();
const statutes = sampleSite(statutePages());
const tribunal = sampleSite();

/** Runs lines in bash, as a user with the sample site downloaded, a memo and a snapshot. Any failure stops it. */
async function runAsUser(lines) {
  const user = copyOf(await loaded);
  mkdirSync(join(user.home, "bin"));
  symlinkSync(EXECUTABLE, join(user.home, "bin", "houki-nta"));
  writeFileSync(join(user.home, "memo.txt"), "所基通36-30とNo.2603を参照。\n");
  const otherSites = { HOUKI_NTA_EGOV_URL: statutes.url, HOUKI_NTA_KFS_URL: tribunal.url };
  if (/ law |法法/.test(lines)) await user.run("download law", { env: otherSites });
  if (/ saiketsu |裁決/.test(lines)) await user.run("download saiketsu", { env: otherSites });
  if (lines.includes("search pdf ")) await user.run("download kaisei --pdfs");
  await user.run("export nta.snapshot");
  const env = { ...user.env, ...otherSites, PATH: `${join(user.home, "bin")}:${user.env.PATH}` };
  // The reader runs until it is stopped, and another test may have its port.
  const script = lines.replace(
    /^ *houki-nta web\b.*/gm,
    "rm -f url; houki-nta web --port 0 > url & until [ -s url ]; do kill -0 $!; sleep 0.05; done; kill $!; wait $!",
  );
  const child = Bun.spawn(["bash", "-euxo", "pipefail", "-c", script], {
    cwd: user.home,
    env,
    stdin: "ignore",
    stdout: "pipe",
    stderr: "pipe",
  });
  const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  expect(code, `${stderr}${stdout.slice(-600)}`).toBe(0);
  expect(stdout).not.toMatch(/^null$/m);
}

describe("the manual", () => {
  for (const page of pages) {
    const script = blocksOf(page, "sh")
      .join("")
      .replace(/^npm .*$/gm, "");
    if (script)
      test.skipIf(script.includes("jq") && !Bun.which("jq"))(`the examples of ${page} run`, () => runAsUser(script));
  }

  test("the README shows what the demo prints", async () => {
    const { stdout } = await (await loaded).run("demo");
    const [shown] = blocksOf("README.md", "console");
    const lines = shown.split("\n").filter((each) => each && !each.includes("http://"));
    let rest = stdout;
    for (const line of lines) {
      expect(rest).toContain(line);
      rest = rest.slice(rest.indexOf(line));
    }
  });

  test("every command and tool is in the reference", () => {
    for (const { name, tool } of COMMANDS) {
      expect(read("docs/commands.md")).toContain(`\`${name.replace(" all", "")}`);
      if (tool.name?.includes("_")) expect(read("docs/commands.md")).toContain(`\`${tool.name}\``);
    }
  });

  test("every link leads to a file", () => {
    const links = pages.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!http)([^)#]+)/g)].map(([, link]) => join(dirname(page), link)),
    );
    expect(links.filter((link) => !existsSync(join(ROOT, link)))).toEqual([]);
  });
});

test.each(["", ...COMMANDS.map(({ name }) => name)])("the examples of `houki-nta %s --help` run", async (name) => {
  const { stdout } = await (await loaded).run(`${name} --help`);
  const examples = stdout.split("\n例\n")[1].match(/^ {2}houki-nta .*/gm);
  expect(examples).not.toBeEmpty();
  await runAsUser(examples.join("\n"));
});
