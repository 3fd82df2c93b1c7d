import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fold } from "./fold.ts";
import { plainSpelling } from "./spelling.ts";

/** Particles and spaces after a noun, which people drop or swap: 申告が遅れ, 申告 遅れ. Entries match without them. */
export const PARTICLE = /(?<=[\u4e00-\u9fffァ-ヶー])(?:[がはの](?=[\u4e00-\u9fffァ-ヶ])|を|\s)/g;

const FOLDER = join(import.meta.dir, "..", "..", "data", "thesaurus");

/** Each everyday word of the data files, folded, with the Agency's terms for it. */
export function readThesaurus(): Map<string, string[]> {
  const entries = new Map<string, string[]>();
  for (const file of readdirSync(FOLDER).sort()) {
    for (const [index, line] of readFileSync(join(FOLDER, file), "utf8").split(/\r?\n/).entries()) {
      if (line.trim() === "" || line.startsWith("#")) continue;
      const [words, terms, ...rest] = line.split("\t").map((column) => column.split("|").map((word) => word.trim()));
      if (!words || !terms || rest.length > 0) throw new Error(`${file}:${index + 1} needs exactly one tab`);
      for (const word of words) {
        if (/[\u4e00-\u9fffァ-ヶー]を$/.test(word)) throw new Error(`${file}:${index + 1}: ${word} needs its verb`);
        const plain = plainSpelling(fold(word)).replace(PARTICLE, "");
        const key = plain.length >= 2 ? plain : fold(word);
        entries.set(key, [...new Set([...(entries.get(key) ?? []), ...terms])]);
      }
    }
  }
  return entries;
}

/** One sorted string costs a search nothing to load, where a table of thousands would. */
export function compileThesaurus(): string {
  const lines = [...readThesaurus()].map(([word, terms]) => `${word}\t${terms.join("|")}\n`);
  return `\n${lines.sort().join("")}`;
}
