import { Database } from "bun:sqlite";
import { loadedWorkspace } from "../support/sample.ts";
import { ANSWERS, once } from "./fixtures.ts";

const CLAUSES = "/law/tsutatsu/kihon/shotoku/01/01.htm";

/**
 * A user who first downloaded on 2025-01-10. On 2025-04-01, just after midnight in Japan, 所基通36-30 was amended,
 * No.1122 withdrawn, No.1125 added and No.2603 only marked up anew. On 2025-06-01 No.1122 came back.
 */
export const userOfAmendedSite = once(async () => {
  const user = await loadedWorkspace();
  const { site } = user;
  const backdate = (at) => {
    using db = new Database(user.db);
    db.run("UPDATE events SET at = ?1 WHERE at > ?1", [at]);
  };
  backdate("2025-01-10T03:00:00.000Z");
  site.edit(CLAUSES, "4泊5日", "5泊6日");
  site.edit(CLAUSES, "36－21による", "73－3による");
  site.edit(`${ANSWERS}/gensen/2603.htm`, "旅行の費用は、", "<strong>旅行の費用</strong>は、<br>");
  site.pages.set(
    `${ANSWERS}/shotoku/1125.htm`,
    site.pages.get(`${ANSWERS}/shotoku/1122.htm`).replaceAll("1122", "1125"),
  );
  const index = site.pages.get(`${ANSWERS}/code/`);
  site.pages.set(`${ANSWERS}/code/`, index.replaceAll("1122", "1125"));
  await user.run("download tsutatsu tax-answer");
  backdate("2025-03-31T15:00:01.000Z");
  site.edit(`${ANSWERS}/code/`, "</ul>", `${/<li><a[^>]*1122.*/.exec(index)[0]}</ul>`);
  await user.run("download tax-answer");
  backdate("2025-06-01T03:00:00.000Z");
  return user;
});
