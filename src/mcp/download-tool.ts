import { invalid } from "../support/invalid-argument.ts";
import { defineTool, type Tool } from "../tools/definition/tool.ts";
import type { Downloader } from "./downloader.ts";
import { WATCH } from "./offers.ts";

/** Only a server has it, because the download lasts as long as one runs. The shell's `download` waits instead. */
export function downloadTool(downloader?: Downloader): Tool {
  return defineTool({
    name: "nta_download",
    usage: "download",
    examples: [],
    title: "文書を DB に取得する",
    description:
      "文書の取得・更新をバックグラウンドで始め、所要時間の目安をすぐ返す。引数なしは全種別で 1 時間以上かかるので、利用者の了解を得て呼ぶ。よく使う種別から入り、その間も検索できる。",
    params: {
      kind: { type: "string", isList: true, description: "種別（nta_search と同じ）" },
      book: { type: "string", isList: true, description: "通達（評基通、all）" },
      law: { type: "string", isList: true, description: "法令名" },
      stop: { type: "boolean", description: "取得を止める" },
    },
    reach: "loads",
    async run({ stop, ...asked }, { library }) {
      const work = await import("../tools/download/background.ts");
      if (!stop)
        return { ...(await work.start(asked, library, async () => downloader?.attend())), next_actions: [WATCH] };
      for (const [name, value] of Object.entries(asked))
        if (value !== undefined)
          throw invalid(name, value, "stop と一緒には指定できません", "stop は取得の全体を止めます。");
      return work.stop(library);
    },
  });
}
