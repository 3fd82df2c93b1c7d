import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { embeddedPath } from "../../support/embedded.ts";

// A file whose fonts are not embedded names its characters through these maps. Without them pdf.js drops the text
// and reports nothing.

const PACKAGE = "pdfjs-dist";
const JAPANESE =
  /^(?:78|83pv|90ms|90pv|Add|Adobe-Japan1|EUC|Ext|NWP|RKSJ|UniJIS|(?:H|V|Hankaku|Hiragana|Katakana|Roman|WP-Symbol)\.).*bcmap$/;

/** The package that the maps come from. None of its code is used. */
export function cmapPackage(): string {
  return dirname(Bun.resolveSync(`${PACKAGE}/package.json`, import.meta.dir));
}

/** The maps as the one file that the build embeds. */
export function packCmaps(): string {
  const folder = join(cmapPackage(), "cmaps");
  const names = readdirSync(folder).filter((name) => JAPANESE.test(name));
  return JSON.stringify(Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "base64")])));
}

let maps: Record<string, string> | undefined;

/** What pdf.js asks for its data files. */
export class CmapFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    maps ??= JSON.parse(Bun.isStandaloneExecutable ? readFileSync(embeddedPath("cmaps"), "utf8") : packCmaps());
    const packed = maps?.[filename];
    if (!packed) throw new Error(`${filename} is not a Japanese character map`);
    return Uint8Array.fromBase64(packed);
  }
}
