import { expect, test } from "bun:test";
import { join } from "node:path";
import { servedTools } from "../../src/mcp/toolset.ts";
import { loadedWorkspace } from "../support/sample.ts";
import { EXECUTABLE, ROOT } from "../support/workspace.ts";

const INSPECTOR = join(ROOT, "node_modules", "@modelcontextprotocol", "inspector-cli", "build");

test("the MCP Inspector's CLI lists the tools and calls one", async () => {
  const user = await loadedWorkspace();
  const inspect = (...args) => Bun.$`node cli.js --cli ${EXECUTABLE} serve ${args}`.cwd(INSPECTOR).env(user.env).json();
  expect((await inspect("--method", "tools/list")).tools.map(({ name }) => name)).toEqual(
    servedTools("all").map(({ name }) => name),
  );
  const { content } = await inspect(
    "--method",
    "tools/call",
    "--tool-name",
    "nta_search",
    "--tool-arg",
    "keyword=医療費控除",
    "limit=1",
  );
  expect(JSON.parse(content[0].text)).toEqual(await user.json("search 医療費控除 --limit 1"));
});
