import { expect, test } from "bun:test";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ABOLITIONS } from "./rule-pages.ts";

const ID = "shotoku/shinkoku/170331";

test("SPEC-NTA-DOCUMENTS-020 a guideline stops binding once it says that it was abolished", async () => {
  const site = sampleSite();
  const user = await loadedWorkspace(site);
  const claims = async () => {
    const opened = await user.json(["get", `事務運営指針 ${ID}`]);
    const { results } = await user.json(["search", "all", opened.title]);
    const { standing, legal_weight } = results.find(({ docId }) => docId === ID);
    const answers = [opened, await user.json(`get jimu-unei ${ID}`), await user.json(`pdf jimu-unei ${ID}`)];
    const { stdout } = await user.run(`get jimu-unei ${ID} --text`);
    return {
      standings: [standing, ...answers.map((each) => each.standing)],
      binds: [legal_weight === "binds_tax_office", ...answers.map((each) => each.legal_status.binds_tax_office)],
      textSaysItBinds: stdout.replace(/\s/g, "").includes("これに従います"),
    };
  };
  expect(await claims()).toEqual({
    standings: Array(4).fill(undefined),
    binds: Array(4).fill(true),
    textSaysItBinds: true,
  });

  site.edit(`/law/jimu-unei/${ID}/index.htm`, /id="bodyArea"[^>]*>/, `$&<p>${ABOLITIONS[0][0]}</p>`);
  await user.json("download");
  expect(await claims()).toEqual({
    standings: Array(4).fill("deleted"),
    binds: Array(4).fill(false),
    textSaysItBinds: false,
  });
});
