// The method that houki-nta replaces, for comparison: a trigram FTS5 index, snippet(), a LIKE scan for
// two-character words, and the DB opened for each call. It runs on the same Bun and the same SDK.
import { Database } from "bun:sqlite";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";

function search(table, { keyword, limit = 10 }) {
  const db = new Database(process.env.HOUKI_NTA_DB_PATH, { readonly: true });
  try {
    const words = keyword
      .normalize("NFKC")
      .split(/[\s"*:()]+/)
      .filter((word) => word.length >= 2);
    const long = words.filter((word) => word.length >= 3);
    const short = words.filter((word) => word.length === 2).map((word) => `%${word}%`);
    const likes = short.map(() => "AND (d.title LIKE ? OR d.body LIKE ?)").join(" ");
    const likeValues = short.flatMap((pattern) => [pattern, pattern]);
    const results =
      long.length > 0
        ? db
            .query(`SELECT d.citation, d.title, d.url, snippet(${table}_fts, 1, '<b>', '</b>', '…', 32) AS snippet, rank
                    FROM ${table}_fts JOIN ${table} AS d ON d.rowid = ${table}_fts.rowid
                    WHERE ${table}_fts MATCH ? ${likes} ORDER BY rank LIMIT ?`)
            .all(long.map((word) => `"${word}"`).join(" AND "), ...likeValues, limit)
        : db
            .query(
              `SELECT citation, title, url, substr(body, max(1, instr(body, ?) - 16), 40) AS snippet FROM ${table} AS d WHERE 1 ${likes} LIMIT ?`,
            )
            .all(words[0], ...likeValues, limit);
    const freshness = db.query(`SELECT min(fetched_at) AS oldest, max(fetched_at) AS newest FROM ${table}_pages`).get();
    return { keyword, results, freshness };
  } finally {
    db.close();
  }
}

const server = new Server({ name: "baseline", version: "0" }, { capabilities: { tools: {} } });
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  const response = search(params.name === "nta_search_tsutatsu" ? "clauses" : "answers", params.arguments);
  return { content: [{ type: "text", text: JSON.stringify(response, null, 2) }] };
});
await server.connect(new StdioServerTransport());
