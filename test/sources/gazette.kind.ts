import { defineKind } from "../../model/kind.ts";
import { referenceMaterial } from "../../model/legal-status.ts";

// A whole kind on a site of its own, in a format of its own. new-kind.test.ts copies it to src/sources/example/,
// so the imports above are written from there.

const jsonIn = <Shape>({ body }: { body: Uint8Array }): Shape => JSON.parse(new TextDecoder().decode(body));

export default defineKind({
  name: "gazette",
  code: 40,
  label: "見本公報",
  role: "notice",
  legal: referenceMaterial("見本公報"),
  site: {
    name: "example",
    label: "見本庁",
    origin: "https://gazette.invalid",
    setting: "HOUKI_NTA_EXAMPLE_URL",
    rate: 1,
    credit: "出典：見本庁（加工して作成）",
  },
  collections: [{ id: "gazette", kind: "gazette", label: "見本公報", indexes: ["/volumes"] }],
  readIndex: async (file) => ({
    entries: jsonIn<number[]>(file).map((year) => ({ path: `/volume?year=${year}`, label: `${year}年` })),
    subindexes: [],
  }),
  async read({ listed, file }) {
    const notices = jsonIn<{ id: string; title: string; text: string }[]>(await file());
    const documents = notices.map(({ id, title, text }) => ({
      kind: "gazette",
      docId: id,
      taxonomy: "hojin",
      path: listed.path,
      viewPath: `/notices/${id}`,
      content: { title, blocks: [{ type: "paragraph" as const, indent: 1, text }] },
    }));
    return { documents };
  },
});
