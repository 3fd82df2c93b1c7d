import { Database } from "bun:sqlite";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onCleanUp, temporaryFolder } from "../support/workspace.ts";

/** An ordinary compiled Bun program. */
export async function compiled(entry) {
  const outfile = join(temporaryFolder(), "program");
  await Bun.$`${process.execPath} build --compile --minify --bytecode --format=esm ${entry} --outfile ${outfile}`.quiet();
  return outfile;
}

export async function emptyProgram() {
  const entry = join(temporaryFolder(), "empty.ts");
  await Bun.write(entry, "");
  return compiled(entry);
}

/** The baseline server over the same documents, behind the SDK's client. */
export async function startBaseline(corpus) {
  const path = join(temporaryFolder(), "baseline.db");
  const db = new Database(path);
  for (const [table, kind] of [
    ["clauses", "tsutatsu"],
    ["answers", "tax-answer"],
  ]) {
    db.run(`CREATE TABLE ${table} (citation, title, url, body);
      CREATE TABLE ${table}_pages (url PRIMARY KEY, fetched_at);
      CREATE VIRTUAL TABLE ${table}_fts USING fts5 (title, body, content = '${table}', tokenize = 'trigram')`);
    db.transaction(() => {
      for (const { citation, title, path: url, text, fetchedAt } of corpus.filter((each) => each.kind === kind)) {
        db.query(`INSERT INTO ${table} VALUES (?, ?, ?, ?)`).run(
          citation,
          title.normalize("NFKC"),
          url,
          text.normalize("NFKC"),
        );
        db.query(`INSERT OR IGNORE INTO ${table}_pages VALUES (?, ?)`).run(url, fetchedAt);
      }
    })();
    db.run(
      `INSERT INTO ${table}_fts (${table}_fts) VALUES ('rebuild'); INSERT INTO ${table}_fts (${table}_fts) VALUES ('optimize')`,
    );
  }
  db.close();
  const client = new Client({ name: "bench", version: "0" });
  const command = await compiled(join(import.meta.dir, "baseline-server.ts"));
  await client.connect(new StdioClientTransport({ command, env: { HOUKI_NTA_DB_PATH: path } }));
  onCleanUp(() => client.close());
  return client;
}
