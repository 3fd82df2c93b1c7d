import { existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { $ } from "bun";
import { bundle } from "./bundle.ts";
import { compile, ROOT } from "./compile.ts";
import { thirdPartyNotices } from "./notices.ts";
import { buildOptions } from "./options.ts";

/** Each platform with its system, and the npm package that holds Bun's runtime for it. */
const PLATFORMS = {
  "linux-x64": ["linux", "bun-linux-x64"],
  "linux-arm64": ["linux", "bun-linux-aarch64"],
  "darwin-arm64": ["darwin", "bun-darwin-aarch64"],
  "windows-x64": ["win32", "bun-windows-x64"],
} as const;

const { snapshot, out = join(ROOT, "dist", "release") } = await buildOptions();
const notices = {
  "THIRD-PARTY-NOTICES.txt": await thirdPartyNotices(),
  LICENSE: await Bun.file(join(ROOT, "LICENSE")).text(),
};
for (const [name, text] of Object.entries(notices)) await Bun.write(join(out, name), text);
const checksums: string[] = [];
for (const [platform, [system, runtimePackage]] of Object.entries(PLATFORMS)) {
  const extension = system === "win32" ? ".exe" : "";
  const executable = join(out, `houki-nta-${platform}${extension}`);
  const isHost = system === process.platform && platform.endsWith(process.arch);
  const cross = isHost
    ? undefined
    : { target: `bun-${platform}`, runtime: await runtimeFrom(runtimePackage, extension) };
  await compile({ outfile: executable, snapshot, cross });
  await record(executable);
  // Windows has no executable bit to put in the archive, so such a bundle would not start.
  if (process.platform === "win32" && system !== "win32") continue;
  const outfile = join(out, `houki-nta-${platform}.mcpb`);
  await bundle({ outfile, executable, system, notices });
  await record(outfile);
}
await Bun.write(join(out, "SHA256SUMS"), checksums.join(""));

async function record(file: string): Promise<void> {
  checksums.push(`${Bun.SHA256.hash(await Bun.file(file).bytes(), "hex")}  ${basename(file)}\n`);
  console.error(`Built ${file}`);
}

async function runtimeFrom(name: string, extension: string): Promise<string> {
  const folder = join(ROOT, "node_modules", ".cache", `${name}-${Bun.version}`);
  const runtime = join(folder, "package", "bin", `bun${extension}`);
  if (existsSync(runtime)) return runtime;
  mkdirSync(folder, { recursive: true });
  const archive = (await $`npm pack --silent @oven/${name}@${Bun.version}`.cwd(folder).text()).trim();
  await new Bun.Archive(await Bun.file(join(folder, archive)).bytes()).extract(folder);
  return runtime;
}
