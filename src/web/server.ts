import type { Library } from "../library/library.ts";
import { speakTo } from "../support/audience.ts";
import { causeOf, NtaError, systemCode } from "../support/errors.ts";
import { LIMITS } from "../support/limits.ts";
import { answer } from "./routes.ts";

export interface Reader {
  url: string;
  /** A page by its path after `url`, past any proxy. */
  fetch(path: string): Promise<Response>;
  stop(): Promise<void>;
}

/** After this long without a request we let go of the DB, which Windows cannot replace while it is open. */
const IDLE_MS = 60_000;

/** What messages call an argument or an operation, where the pages have a name for it. */
const NAMES: Record<string, string> = {
  keyword: "検索語",
  citation: "引用",
  place: "場所",
  text: "下書き",
  kind: "種別",
  tax: "税目",
  since: "開始日",
  until: "終了日",
  sort: "並び",
  asOf: "時点",
  clause: "番号",
  docId: "文書ID",
  offset: "開始位置",
  page: "ページ",
  nta_browse: "目次",
  nta_cited_by: "引用する文書の一覧",
  nta_get: "文書のページ",
  nta_history: "履歴",
};

/** Serves the reader on loopback. Port 0 is any that is free. */
export function startReader(library: Library, port: number): Reader {
  const idleTimer = setTimeout(() => library.release(), IDLE_MS).unref();
  const server = listen(port, (request) => answer(library, request).finally(() => idleTimer.refresh()));
  speakTo({
    command: (tool) => `「${NAMES[tool] ?? (tool.includes("search") ? "検索" : tool)}」`,
    argument: (param) => NAMES[param] ?? param,
  });
  return {
    url: server.url.href,
    fetch: (path) => answer(library, new Request(server.url.href + path, { headers: { Host: server.url.host } })),
    async stop() {
      clearTimeout(idleTimer);
      await server.stop(true);
    },
  };
}

function listen(port: number, fetch: (request: Request) => Promise<Response>): Bun.Server<undefined> {
  try {
    return Bun.serve({
      hostname: "127.0.0.1",
      port,
      fetch,
      development: false,
      // A page can wait for a site. And a draft somewhat over the limit still reaches the page that explains it.
      idleTimeout: 0,
      maxRequestBodySize: 2 * LIMITS.readerBodyBytes,
    });
  } catch (error) {
    const why = systemCode(error) === "EADDRINUSE" ? "ほかのプログラムが使っています" : causeOf(error);
    throw new NtaError("PORT_UNAVAILABLE", `ポート ${port} を開けません（${why}）`, {
      hint: `リーダーをもう起動しているなら http://127.0.0.1:${port}/ を開いてください。空いているポートを使うには --port 0 を付けます。`,
      retryable: false,
    });
  }
}
