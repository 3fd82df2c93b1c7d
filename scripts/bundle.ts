import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packExtension, type v0_3 } from "@anthropic-ai/mcpb";
import { BUNDLE_SETTINGS } from "../src/mcp/bundle-settings.ts";
import { servedTools } from "../src/mcp/toolset.ts";
import { SITES } from "../src/sources/index.ts";
import { VERSION } from "../src/support/version.ts";

type Manifest = ReturnType<typeof v0_3.McpbManifestSchema.parse>;
type System = "darwin" | "win32" | "linux";

export interface BundleOptions {
  outfile: string;
  executable: string;
  system: System;
  /** The texts that must travel with the executable, by file name. */
  notices: Record<string, string>;
}

const FORM: Record<keyof typeof BUNDLE_SETTINGS, NonNullable<Manifest["user_config"]>[string]> = {
  db_folder: {
    type: "directory",
    title: "DB を置くフォルダー",
    description: "ここに nta.db を作ります。空欄なら、コマンドの houki-nta と同じ既定の場所を使います。",
    default: "",
  },
  core_tools: {
    type: "boolean",
    title: "ツールを絞る",
    description: "種別をまたぐツールだけにします。モデルが毎回読む説明が短くなります。",
    default: false,
  },
  proxy: {
    type: "string",
    title: "プロキシ",
    description: "社内のネットワークで必要なときだけ、http://ユーザー名:パスワード@ホスト:ポート の形で入力します。",
    sensitive: true,
    default: "",
  },
};

/** Writes the .mcpb file that Claude Desktop installs. The official tool validates the manifest, and packs. */
export async function bundle({ outfile, executable, system, notices }: BundleOptions): Promise<void> {
  const manifest = manifestFor(system);
  const folder = mkdtempSync(join(dirname(outfile), ".bundle-"));
  try {
    const entry = join(folder, manifest.server.entry_point);
    mkdirSync(dirname(entry));
    copyFileSync(executable, entry);
    chmodSync(entry, 0o755);
    for (const [name, text] of Object.entries({ ...notices, "manifest.json": JSON.stringify(manifest, null, 2) }))
      writeFileSync(join(folder, name), text);
    if (!(await packExtension({ extensionPath: folder, outputPath: outfile, silent: true })))
      throw new Error(`mcpb could not pack ${outfile}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function manifestFor(system: System): Manifest {
  const entry = `server/houki-nta${system === "win32" ? ".exe" : ""}`;
  const env = Object.entries(BUNDLE_SETTINGS).map(([field, variable]) => [variable, `\${user_config.${field}}`]);
  return {
    manifest_version: "0.3",
    name: "houki-nta",
    display_name: "houki-nta（税法・通達・裁決の検索）",
    version: VERSION,
    description: "税法の条文、国税庁の通達や事例、裁決を手元で検索し、回答の引用を確かめます。",
    long_description: `入れた後、チャットで「税務の資料をダウンロードして」と頼むと、取得が始まります。取得の途中でも検索できます。接続するのは${SITES.map(({ label }) => label).join("、")}のサイトだけです。これらの機関が作成したものではありません。`,
    author: { name: "The houki-nta authors" },
    license: "MIT",
    server: {
      type: "binary",
      entry_point: entry,
      mcp_config: { command: `\${__dirname}/${entry}`, args: ["serve"], env: Object.fromEntries(env) },
    },
    tools: servedTools("all").map(({ name, title }) => ({ name, description: title })),
    compatibility: { platforms: [system] },
    user_config: FORM,
  };
}
