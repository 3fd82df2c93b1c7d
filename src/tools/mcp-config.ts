import { shellQuoted } from "../store/location.ts";
import { defineTool } from "./definition/tool.ts";

const CLIENTS = ["claude-desktop", "claude-code", "cursor", "vscode"] as const;

export const mcpConfig = defineTool({
  name: "mcp-config",
  usage: "mcp-config <client>",
  examples: ["mcp-config", "mcp-config claude-desktop"],
  isShellOnly: true,
  title: "MCP クライアントの設定を表示する",
  description:
    "実行ファイルと DB の絶対パスを入れた設定を表示します。クライアントを指定すると、その設定ファイルに貼る JSON だけを出します。",
  params: { client: { type: "string", values: CLIENTS, description: "設定するクライアント" } },
  run({ client }, { library }) {
    // Run from source, the command is Bun and the entry point is its first argument.
    const args = [...(Bun.isStandaloneExecutable ? [] : [Bun.main]), "serve"];
    const env = {
      HOUKI_NTA_DB_PATH: library.location.path,
      ...(library.options.baseUrl && { HOUKI_NTA_BASE_URL: library.origin }),
    };
    const server = { command: process.execPath, args, env };
    const config = { mcpServers: { "houki-nta": server } };
    const settings = Object.entries(env).map(([name, value]) => `--env ${shellQuoted(`${name}=${value}`)}`);
    const clients = {
      "claude-desktop": { file: "claude_desktop_config.json（設定 > 開発者 > 設定を編集）", config },
      "claude-code": {
        file: ".mcp.json",
        config,
        command: `claude mcp add houki-nta --scope user ${settings.join(" ")} -- ${[server.command, ...args].map(shellQuoted).join(" ")}`,
      },
      cursor: { file: "~/.cursor/mcp.json", config },
      vscode: { file: ".vscode/mcp.json", config: { servers: { "houki-nta": { type: "stdio", ...server } } } },
    };
    return client ? clients[client].config : clients;
  },
});
