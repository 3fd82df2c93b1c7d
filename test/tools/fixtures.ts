import { clause, letter, link, page, qaCase, table, taxAnswer } from "../../src/demo/markup.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER_INDEX } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";

export const ANSWERS = "/taxes/shiraberu/taxanswer";
export const HOJIN = "/law/tsutatsu/kihon/hojin";
export const KAISEI = "/law/tsutatsu/kihon/shohi/kaisei";
export const KAISEI_INDEX = `${KAISEI}/kaisei_a.htm`;
export const JIMU_INDEX = "/law/jimu-unei/jimu.htm";
export const RULING_INDEX = "/law/bunshokaito/shotoku/02.htm";
export const PDF = "%PDF-1.4\n% 見本\n";

/** Links a page from an index. Without `html` the link is dead. */
export function addListed(site, index, path, html, label = "見本の文書") {
  site.edit(index, "</ul>", `<li>${link(path, label)}</li></ul>`);
  if (html) site.pages.set(path, html);
}

/** Links a page of clauses from a circular's contents. Without clauses the link is dead. */
export function addSection(site, contents, path, above, title, ...clauses) {
  site.edit(contents, "</div></div>", `<h2>${above}</h2><p class="indent2">${link(path, title)}</p></div></div>`);
  if (clauses.length > 0) site.pages.set(path, page(title, clauses.join("")));
}

export function addAnswer(site, no, title, ...lines) {
  addListed(site, ANSWER_INDEX, `${ANSWERS}/shotoku/${no}.htm`, taxAnswer(no, title, "所得税", "所法1", ...lines));
}

export function addCase(site, docId, title, answer, grounds = "国税通則法第21条") {
  const index = `/law/shitsugi/${docId.split("/")[0]}/01.htm`;
  addListed(site, index, `/law/shitsugi/${docId}.htm`, qaCase(title, "どう扱いますか。", answer, grounds));
}

export function ruling(title, ...lines) {
  const form = [
    ["照会の趣旨", "次のとおり"],
    ["回答年月日", "令和2年2月3日"],
  ];
  return page(title, `${table(form, "kaito")}${lines.map((line) => `<p>${line}</p>`).join("")}`);
}

/** Each kind has one document with the word 旧制度, which leaves its index after the first download. */
function addWithdrawn(site) {
  const text = "旧制度の経過措置を定めます。";
  addAnswer(site, "9001", "旧制度のあらまし", text);
  addCase(site, "joto/09/09", "旧制度の適用", text);
  addListed(site, KAISEI_INDEX, `${KAISEI}/100101/index.htm`, letter("旧制度の改正", "平成22年1月1日", text));
  addListed(site, JIMU_INDEX, "/law/jimu-unei/hojin/100101/index.htm", letter("旧制度の指針", "平成22年1月1日", text));
  addListed(site, RULING_INDEX, "/law/bunshokaito/shotoku/100101/index.htm", ruling("旧制度の照会", text));
  site.edit(`${HOJIN}/01/02.htm`, "</div></div>", `${clause("9-4-2", "旧制度の寄附", text)}</div></div>`);
}

function addOddities(site) {
  const forms = (folder) => [link(`${folder}/a.pdf`, "参考資料"), link(`${folder}/b.pdf`, "別紙1（PDF/30KB）")];
  const add = (index, folder, html) => addListed(site, index, `${folder}/index.htm`, html(...forms(folder)));
  add(JIMU_INDEX, "/law/jimu-unei/sozoku/170111_1", (...pdfs) => letter("物納の指針", "令和3年1月11日", ...pdfs));
  add(RULING_INDEX, "/about/organization/nagoya/bunshokaito/souzoku/140625", (...pdfs) =>
    ruling("遺産の照会", ...pdfs),
  );
  add(KAISEI_INDEX, `${KAISEI}/240401`, (...pdfs) => letter("様式の改正", "令和6年4月1日", ...pdfs));
  addListed(site, RULING_INDEX, "/law/bunshokaito/sozoku/200203/index.htm", ruling("遺産の分割", "分割の話です。"));
  addListed(site, JIMU_INDEX, "/law/jimu-unei/pdf/kansa.pdf", PDF, "監査の指針（PDF/90KB）");
  addListed(
    site,
    KAISEI_INDEX,
    `${KAISEI}/0026_A/index.htm`,
    letter("番号の変わった改正", "平成20年1月1日", "改めます。"),
  );
  for (const docId of ["hotei/1/02", "hojin/14a/01", "hojin/21/11-2", "hojin/21/11_3"])
    addCase(site, docId, `枝番の事例 ${docId}`, "差し支えありません。");
  addAnswer(site, "9002", "英字の語", "Economic の略や NISA、ＩＣカードの話です。A&amp;B &lt;i&gt;記号列&lt;/i&gt;");
  addAnswer(site, "9003", "英字の綴り", "Economic という語だけの話です。");
  const filler = `<p>${"この見本の通達は、財産の種類ごとに評価の方法を示す。".repeat(12)}</p>`;
  const hyoka = "/law/tsutatsu/kihon/sisan/hyoka_new";
  addSection(site, `${hyoka}/01.htm`, `${hyoka}/00.htm`, "前文", "前文", `<p>評価の基本方針を定めた。</p>${filler}`);
  addSection(site, `${hyoka}/01.htm`, `${hyoka}/90.htm`, "その他", "旧通達第2号からの移行", filler);
}

export function once(make) {
  let made = null;
  return () => (made ??= make());
}

/** A user with a running server. */
export async function serving(user) {
  return { ...user, ...(await user.serve()) };
}

/** The sample site as it is, all loaded. Shared: change neither the site nor the DB. */
export const plainUser = once(async () => serving(await loadedWorkspace()));

/** As `plainUser`, with unusual ids, more PDFs and withdrawn documents. */
export const richUser = once(async () => {
  const site = sampleSite();
  addOddities(site);
  const lasting = new Map(site.pages);
  addWithdrawn(site);
  const user = await loadedWorkspace(site);
  for (const [path, html] of lasting) site.pages.set(path, html);
  await user.run("download");
  site.requests.length = 0;
  return serving(user);
});

/** Has no DB and no site. Shared: call nothing that fetches. */
export const bareUser = once(() => serving(workspace()));

/** Has only the cases of one topic, or only the tax answers when `kind` is `qa`. Shared. */
export const userWithout = (kind) => (kind === "qa" ? answersOnly() : oneTopicOnly());
const answersOnly = once(async () => serving(await loadedWorkspace(sampleSite(), "download tax-answer")));
export const oneTopicOnly = once(async () => serving(await loadedWorkspace(sampleSite(), "download qa --topic shohi")));

/** Has a site of their own and no DB yet. */
export function newUser(site = sampleSite(), env = {}) {
  return serving({ ...workspace({ site, env }), site });
}
