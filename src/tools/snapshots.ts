import { statSync } from "node:fs";
import { NO_DOCUMENTS, nothingLoaded } from "../library/db-errors.ts";
import { KIND_NAMES } from "../sources/index.ts";
import { NTA } from "../sources/nta/site.ts";
import { catalogOf } from "../store/catalog.ts";
import { shownPath } from "../store/location.ts";
import { sumOf, unlessEmpty } from "../support/arrays.ts";
import { NtaError } from "../support/errors.ts";
import { LIMITS, MB } from "../support/limits.ts";
import { absolutePath, fileError, readUserFile } from "../support/user-files.ts";
import { defineTool } from "./definition/tool.ts";

export const exportSnapshot = defineTool({
  name: "export",
  usage: "export <file>",
  examples: ["export nta.snapshot"],
  isShellOnly: true,
  title: "DB をスナップショットに書き出す",
  description:
    "文書・履歴・取得したページを、圧縮してチェックサムを付けた 1 つのファイルにします。配布にもバックアップにも使えます。",
  group: "load",
  params: { file: { type: "string", required: true, description: "書き出すファイル" } },
  async run({ file }, { library }) {
    const [{ isSnapshot, writeSnapshot }, { snapshotOf }] = await Promise.all([
      import("../store/snapshot/file.ts"),
      import("../store/snapshot/dump.ts"),
    ]);
    const path = absolutePath(file);
    try {
      const existing = statSync(path, { throwIfNoEntry: false });
      if (
        existing &&
        (!existing.isFile() || (existing.size > 0 && !isSnapshot(await Bun.file(path).slice(0, 64).bytes())))
      ) {
        throw new NtaError("FILE_ERROR", `${file} はスナップショットではないため、上書きしません`, {
          hint: "別のファイル名を指定してください。",
        });
      }
      return await library.read(NO_DOCUMENTS, (store) => {
        const documents = sumOf(KIND_NAMES, (kind) => catalogOf(store, kind).count);
        if (documents === 0) throw nothingLoaded(library.location, NO_DOCUMENTS);
        const snapshot = snapshotOf(store);
        return { file: shownPath(path), documents, ...writeSnapshot(path, snapshot), credits: snapshot.header.credits };
      });
    } catch (error) {
      throw fileError(file, "に書き込めません", error);
    }
  },
});

export const importSnapshot = defineTool({
  name: "import",
  usage: "import <file>",
  examples: ["import nta.snapshot"],
  isShellOnly: true,
  title: "スナップショットを DB に取り込む",
  description:
    "使用中の DB には統合します。新しい文面が残り、どちらの履歴も失われません。壊れたファイルは取り込みません。",
  group: "load",
  params: { file: { type: "string", required: true, description: "スナップショットのファイルか URL" } },
  async run({ file }, { library }) {
    const [{ readSnapshot, refused }, { importInto }] = await Promise.all([
      import("../store/snapshot/file.ts"),
      import("../library/snapshots/import.ts"),
    ]);
    const bytes = /^https?:\/\//i.test(file)
      ? await (await import("../library/snapshots/fetch.ts")).fetchSnapshot(file)
      : await readUserFile(file, LIMITS.snapshotBytes);
    if (!bytes) throw refused(`大きさが上限の ${LIMITS.snapshotBytes / MB} MB を超えています`);
    const snapshot = readSnapshot(bytes);
    const counts = await library.load((store) => importInto(store, snapshot));
    const { origins, credits } = snapshot.header;
    return {
      ...counts,
      origin: origins[NTA.name],
      credits: unlessEmpty(credits),
      db_path: shownPath(library.location.path),
    };
  },
});
