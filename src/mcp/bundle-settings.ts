import { join } from "node:path";

/** The variable through which the server gets each field of the form that a client shows for an .mcpb bundle. */
export const BUNDLE_SETTINGS = {
  db_folder: "HOUKI_NTA_BUNDLE_DB_FOLDER",
  core_tools: "HOUKI_NTA_BUNDLE_CORE_TOOLS",
  proxy: "HOUKI_NTA_BUNDLE_PROXY",
} as const;

/** Turns the form's fields into our own settings, and returns the flags to add to `serve`. */
export function applyBundleSettings(): string[] {
  const [folder, proxy] = [filledIn("db_folder"), filledIn("proxy")];
  if (folder) process.env.HOUKI_NTA_DB_PATH = join(folder, "nta.db");
  if (proxy) for (const name of ["HTTPS_PROXY", "HTTP_PROXY"]) process.env[name] = proxy;
  return filledIn("core_tools") === "true" ? ["--tools", "core"] : [];
}

/** A field that was left alone or cleared can arrive empty, as the manifest's placeholder, or as a word for nothing. */
function filledIn(field: keyof typeof BUNDLE_SETTINGS): string | undefined {
  const value = process.env[BUNDLE_SETTINGS[field]]?.trim() ?? "";
  return /^(?:|null|undefined|\$\{user_config\..*\})$/.test(value) ? undefined : value;
}
