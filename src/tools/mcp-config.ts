import type { Library } from "../library/library.ts";
import { SITES } from "../sources/index.ts";
import { ownCommand } from "../support/process.ts";
import { shellQuoted } from "../support/quoting.ts";
import { absolutePath } from "../support/user-files.ts";
import { tools } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";

const CLIENTS = ["claude-desktop", "claude-code", "cursor", "vscode"] as const;

/** A client starts the server without the shell's variables, so these are copied into its settings. */
const PASSED_ON = /^(?:(?:https?|all|no)_proxy|HOUKI_NTA_\w*(?:URL|TIMEOUT))$/i;
const PASSED_ON_AS_PATHS = /^(?:NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|HOUKI_NTA_FILES_DIR)$/i;

export const mcpConfig = defineTool({
  name: "mcp-config",
  usage: "mcp-config <client>",
  examples: ["mcp-config", "mcp-config claude-desktop --tools core"],
  isShellOnly: true,
  title: "MCP クライアントの設定を表示する",
  description:
    "実行ファイルと DB の絶対パス、プロキシの変数を入れた設定を表示します。クライアントを指定すると、その設定ファイルに貼る JSON だけを出します。",
  params: { client: { type: "string", values: CLIENTS, description: "設定するクライアント" }, tools },
  run({ client, tools: toolset }, { library }) {
    const [command, ...entry] = ownCommand();
    const args = [...entry, "serve"];
    if (toolset !== tools.default) args.push("--tools", toolset);
    const settings = Object.entries(settingsOf(library));
    const secrets = settings
      .filter(([name, value]) => /proxy/i.test(name) && value.includes("@"))
      .map(([name]) => name);
    /** `hide` gives what stands for a value that holds a password. */
    const server = (hide: (name: string, value: string) => string) => ({
      command,
      args,
      env: Object.fromEntries(
        settings.map(([name, value]) => [name, secrets.includes(name) ? hide(name, value) : value]),
      ),
    });
    const masked = server((_, value) => value.replace(/^(\w+:\/\/)?.*@/s, "$1USER:PASSWORD@"));
    const inEditor = server((name) => `\${env:${name}}`);
    const flags = settings.map(([name, value]) => {
      const variable = process.platform === "win32" ? `%${name}%` : `$${name}`;
      return `--env ${secrets.includes(name) ? `"${name}=${variable}"` : shellQuoted(`${name}=${value}`)}`;
    });
    const commandLine = [command, ...args].map((word) => shellQuoted(word));
    const clients = {
      "claude-desktop": {
        file: "claude_desktop_config.json（設定 > 開発者 > 設定を編集）",
        config: { mcpServers: { "houki-nta": masked } },
      },
      "claude-code": {
        file: ".mcp.json",
        config: { mcpServers: { "houki-nta": server((name) => `\${${name}}`) } },
        command: ["claude mcp add houki-nta --scope user", ...flags, "--", ...commandLine].join(" "),
      },
      cursor: { file: "~/.cursor/mcp.json", config: { mcpServers: { "houki-nta": inEditor } } },
      vscode: { file: ".vscode/mcp.json", config: { servers: { "houki-nta": { type: "stdio", ...inEditor } } } },
    };
    if (secrets.length > 0 && (!client || client === "claude-desktop"))
      library.options.warn?.(`claude-desktop の設定では、${secrets.join("、")} の USER:PASSWORD を書き換えてください`);
    return client ? clients[client].config : clients;
  },
});

function settingsOf(library: Library): Record<string, string> {
  const settings: Record<string, string> = { HOUKI_NTA_DB_PATH: library.location.path };
  for (const [name, value] of Object.entries(process.env)) {
    if (value && PASSED_ON.test(name)) settings[name] = value;
    if (value && PASSED_ON_AS_PATHS.test(name)) settings[name] = absolutePath(value);
  }
  for (const site of SITES) if (library.replacementOf(site)) settings[site.setting] = library.requiredOriginOf(site);
  return settings;
}
