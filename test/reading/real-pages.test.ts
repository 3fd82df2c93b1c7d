import { beforeAll, describe, expect, test } from "bun:test";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";

describe.skipIf(!hasReplica)("on the Agency's pages", () => {
  let user = null;
  let corpus = [];
  beforeAll(async () => {
    user = await replicaWorkspace("--more");
    corpus = corpusOf(user.db);
  }, 180_000);

  const named = (place) => corpus.find(({ taxonomy, docId }) => docId === place || `${taxonomy} ${docId}` === place);

  test.each([
    ["hojin/04/16", /①.*②.*③/s],
    ["hojin/22/01", "69⑲一イ"],
    ["hojin/34/01", "法法59④"],
    ["所基通 34-1", "補塡"],
    ["joto-sanrin/050210/01", "65×300÷460（100＋300＋60）＝△42"],
    ["評基通 別表2", "① 杉 | 49 千円\n② ひのき | 60"],
    ["評基通 付表7", "奥行距離／間口距離"],
    ["評基通 付表8", "がけ地地積／総地積"],
    ["評基通 付表9", "特別警戒区域の地積／総地積"],
    ["評基通 〔参考〕", "複利表"],
    ["4161", "A × C／B"],
    ["6495", "特定収入割合 ＝ 特定収入の合計額／（課税売上高"],
    ["shotoku/250416", "\n・　妊産婦が"],
  ])("%s has the wording that its page shows", (place, wording) => {
    const { title, text } = named(place);
    expect(`${title}\n${text}`).toMatch(wording);
  });

  test("no character that is set as an image is left as its reading", () => {
    const reading = /補補|充充|\[(?:かける|わる|たす|プラス|マイナス|イコール|undefined|[A-Z]|\d+の\d)\]/;
    // One FAQ prints [Q] and [A] on lines of their own.
    const isLeft = ({ title, text }) => reading.test(title + text.replace(/^\[[QA]\]/gm, ""));
    expect(corpus.filter(isLeft).map(({ citation }) => citation)).toEqual([]);
  });

  test("the documents that say they were abolished are deleted, and no others", () => {
    const deleted = corpus.filter(({ kind, deleted }) => deleted && !["tsutatsu", "kobetsu"].includes(kind));
    expect(corpus.filter(({ kind, deleted }) => deleted && kind === "kobetsu")).toHaveLength(16);
    expect(deleted.map(({ docId }) => docId).sort()).toEqual(["hojin/050428", "hojin/060428/01", "hojin/160630_2"]);
  });

  test("the 〔参考〕 list is in force, apart from the deleted table before it", async () => {
    expect(named("評基通 別表5").text).not.toContain("複利表");
    expect(await user.json(["get", "評基通 別表5"])).toMatchObject({ standing: "deleted" });
    const list = await user.json(["get", named("評基通 〔参考〕").citation]);
    expect([list.title, list.standing]).toEqual(["〔参考〕", undefined]);
  });

  test("a PDF linked as こちら is named by its sentence", async () => {
    expect(JSON.stringify(await user.json(["get", "評基通 付表1"]))).toContain('"平成18年分以前用（PDF/65KB）"');
  });
});
