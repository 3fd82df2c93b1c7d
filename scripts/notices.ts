import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { cmapPackage } from "../src/formats/pdf/cmaps.ts";
import { ROOT } from "./compile.ts";
import { slimSdk } from "./slim-sdk.ts";

const RUNTIME = `Bun ${Bun.version} (MIT)

Each executable contains the Bun runtime, which links JavaScriptCore (LGPL-2) and other libraries. Their licences, and
how to relink against a changed JavaScriptCore, are in https://github.com/oven-sh/bun/blob/bun-v${Bun.version}/LICENSE.md
`;

/** The licence of every package whose code the executable contains, as the bundler reports them. */
export async function thirdPartyNotices(): Promise<string> {
  const { metafile } = await Bun.build({
    entrypoints: [join(ROOT, "bin", "houki-nta.ts")],
    target: "bun",
    plugins: [slimSdk],
    metafile: true,
  });
  const folders = Object.keys(metafile?.inputs ?? {}).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(resolve(path).replaceAll("\\", "/"))?.[0] ?? [],
  );
  return [RUNTIME, ...[...new Set([...folders, cmapPackage()])].sort().map(noticeOf)].join(`\n${"-".repeat(80)}\n\n`);
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  // A package that bundles others keeps their licences further down.
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (path) =>
      /(?:^|[\\/])(?:third-party-)?(?:licen[cs]es?|notice)(?:_pdfjs|\.md|\.markdown|\.txt)?$/i.test(path) &&
      !path.includes("node_modules") &&
      statSync(join(folder, path)).isFile(),
  );
  const texts = files.sort().map((path) => readFileSync(join(folder, path), "utf8"));
  return [`${name} ${version} (${license})\n`, ...(texts.length > 0 ? texts : [licenceInReadme(folder)])].join("\n");
}

/** Some old packages print their licence only at the end of the README. */
function licenceInReadme(folder: string): string {
  const readme = readdirSync(folder).find((name) => /^readme\.md$/i.test(name));
  const licence = readme && /^#+ Licen[cs]e\b.*Copyright.*/ms.exec(readFileSync(join(folder, readme), "utf8"))?.[0];
  if (!licence) throw new Error(`${folder} has no licence text`);
  return licence;
}
