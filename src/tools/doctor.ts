import type { Check } from "../crawl/health.ts";
import { NO_DOCUMENTS, unusableCause } from "../library/db-errors.ts";
import type { Library } from "../library/library.ts";
import { withClient } from "../library/live.ts";
import { SITES } from "../sources/index.ts";
import { integrityProblems } from "../store/integrity.ts";
import { shownPath } from "../store/location.ts";
import { isVacant } from "../store/open.ts";
import { refusal } from "../support/errors.ts";
import { defineTool } from "./definition/tool.ts";

export const doctor = defineTool({
  name: "doctor",
  usage: "doctor",
  examples: ["doctor --text"],
  isShellOnly: true,
  title: "DB と取得元のサイトを点検する",
  description:
    "DB が壊れていないか、サイトのページの形や通達の場所が変わっていないかを、数十回のリクエストで確かめます。",
  params: { offline: { type: "boolean", description: "DB だけを点検する" } },
  async run({ offline }, { library }) {
    const { checkSite } = await import("../crawl/health.ts");
    const ofSites = (offline ? [] : SITES).map((site) => ({ site, origin: library.originOf(site) }));
    const checks = await Promise.all([
      checkDb(library),
      ...ofSites.map(({ site, origin }) => (origin ? withClient(site, origin, checkSite) : [])),
    ]).then((all) => all.flat());
    const problems = checks.filter(({ ok }) => !ok).map(({ name, detail }) => `${name}: ${detail}`);
    return { ok: problems.length === 0, problems, checks, db_path: shownPath(library.location.path) };
  },
});

async function checkDb(library: Library): Promise<Check> {
  const name = "ローカル DB";
  try {
    const problems = await library.read(NO_DOCUMENTS, integrityProblems);
    return {
      name,
      ok: problems.length === 0,
      detail: problems.length > 0 ? `壊れています: ${problems.join(" / ")}` : "整合性に問題はありません",
    };
  } catch (error) {
    const cause = unusableCause(error);
    if (!cause) throw error;
    const { state, message } = cause;
    return {
      name,
      ok: isVacant(state),
      detail: `${refusal(error).fields.hint}${message && `（${message}）`}`,
    };
  }
}
