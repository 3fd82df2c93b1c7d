import type { Library } from "../library/library.ts";
import { speakTo } from "../support/audience.ts";
import { causeOf, NtaError, systemCode } from "../support/errors.ts";
import { LIMITS } from "../support/limits.ts";
import { answer } from "./routes.ts";

export interface Reader {
  url: string;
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
  nta_search: "検索",
  nta_browse: "目次",
  nta_get: "文書のページ",
  nta_history: "履歴",
};

/** Serves the reader on loopback. Port 0 is any that is free. */
export function startReader(library: Library, port: number): Reader {
  const idleTimer = setTimeout(() => library.release(), IDLE_MS).unref();
  const server = listen(port, (request) => answer(library, request).finally(() => idleTimer.refresh()));
  const named = (name: string): string => `「${NAMES[name] ?? name}」`;
  speakTo({ command: named, argument: named });
  return {
    url: server.url.href,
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
