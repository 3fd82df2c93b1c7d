import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { compile, ROOT } from "./compile.ts";
import { thirdPartyNotices } from "./notices.ts";
import { buildOptions } from "./options.ts";

/** Each platform with the npm package that holds Bun's runtime for it. */
const PLATFORMS = {
  "linux-x64": "bun-linux-x64",
  "linux-arm64": "bun-linux-aarch64",
  "darwin-arm64": "bun-darwin-aarch64",
  "windows-x64": "bun-windows-x64",
};

const { snapshot, out = join(ROOT, "dist", "release") } = await buildOptions();
await Bun.write(join(out, "THIRD-PARTY-NOTICES.txt"), await thirdPartyNotices());
await Bun.write(join(out, "LICENSE"), Bun.file(join(ROOT, "LICENSE")));
const checksums: string[] = [];
for (const [platform, runtimePackage] of Object.entries(PLATFORMS)) {
  const extension = platform.startsWith("windows") ? ".exe" : "";
  const name = `houki-nta-${platform}${extension}`;
  const isHost = platform === `${process.platform.replace("win32", "windows")}-${process.arch}`;
  const cross = isHost
    ? undefined
    : { target: `bun-${platform}`, runtime: await runtimeFrom(runtimePackage, extension) };
  await compile({ outfile: join(out, name), snapshot, cross });
  checksums.push(`${Bun.SHA256.hash(await Bun.file(join(out, name)).bytes(), "hex")}  ${name}\n`);
  console.error(`Built ${join(out, name)}`);
}
await Bun.write(join(out, "SHA256SUMS"), checksums.join(""));

async function runtimeFrom(name: string, extension: string): Promise<string> {
  const folder = join(ROOT, "node_modules", ".cache", `${name}-${Bun.version}`);
  const runtime = join(folder, "package", "bin", `bun${extension}`);
  if (existsSync(runtime)) return runtime;
  mkdirSync(folder, { recursive: true });
  const archive = (await $`npm pack --silent @oven/${name}@${Bun.version}`.cwd(folder).text()).trim();
  await new Bun.Archive(await Bun.file(join(folder, archive)).bytes()).extract(folder);
  return runtime;
}
