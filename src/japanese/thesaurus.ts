import { firstIndexWhere } from "../support/bisect.ts";
import { fold } from "./fold.ts";
import { plainSpelling } from "./spelling.ts";
import { compileThesaurus, PARTICLE } from "./thesaurus-source.ts";
import { WORD_BREAK } from "./tokens.ts";

export interface Expansion {
  word: string;
  terms: string[];
}

/** Defined by the build. As a constant it is read from the executable only where a search looks. */
declare const THESAURUS: string;

const LINES = Bun.isStandaloneExecutable ? THESAURUS : compileThesaurus();
const LATIN = /[a-z]/;

/** The everyday words in a folded, plainly spelled text. The longest wins where several start at one place. */
export function expansionsIn(question: string): Expansion[] {
  const marked = question.replace(PARTICLE, "\0");
  const text = marked.replaceAll("\0", "");
  const origins = Array.from({ length: marked.length }, (_, at) => at).filter((at) => marked.charAt(at) !== "\0");
  const found = new Map<string, Expansion>();
  let coveredTo = 0;
  for (let at = 0; at < text.length - 1; at++) {
    const entry = LATIN.test(text.charAt(at)) && LATIN.test(text.charAt(at - 1)) ? undefined : longestAt(text, at);
    const end = at + (entry?.word.length ?? 0);
    // A word inside a longer one means something else there.
    if (!entry || end <= coveredTo) continue;
    const [from = 0, to] = [origins[at], (origins[end - 1] ?? 0) + 1];
    const word = question.slice(from, to);
    if (cutsWords(question.slice(Math.max(0, from - 2), from), word, question.charAt(to))) continue;
    coveredTo = end;
    found.set(entry.word, { word, terms: entry.terms });
  }
  return [...found.values()];
}

/** The words of one of the Agency's terms, as they are looked up. */
export function wordsOfTerm(term: string): string[] {
  return plainSpelling(fold(term)).split(WORD_BREAK).filter(Boolean);
}

/** Every word that an expansion can bring into a question. */
export function expansionWords(): string[] {
  const terms = LINES.split("\n").flatMap((line) => line.split("\t")[1]?.split("|") ?? []);
  return [...new Set(terms)].flatMap(wordsOfTerm);
}

/** Whether a match is made of pieces of other words: 定年 in 法定の年数 or 法定年数, リース in リリース. */
function cutsWords(before: string, word: string, after: string): boolean {
  if (/^[ァ-ヶー]{2,3}$/.test(word)) return /[ァ-ヶー]$/.test(before) || /^[ァィゥェォャュョッンー]/.test(after);
  // Most compounds are made of pairs, so one kanji left over in front belongs with the next.
  const isOutOfStep = /(?<!\p{sc=Han})\p{sc=Han}$/u.test(before);
  return (
    isOutOfStep &&
    (/^\p{sc=Han}[がはのを\s]\p{sc=Han}/u.test(word) || (/^\p{sc=Han}{3}$/u.test(word + after) && word.length === 2))
  );
}

function longestAt(text: string, at: number): Expansion | undefined {
  const prefix = text.slice(at, at + 2);
  let longest: Expansion | undefined;
  for (let line = firstLineFrom(prefix); LINES.startsWith(prefix, line); line = LINES.indexOf("\n", line) + 1) {
    const tab = LINES.indexOf("\t", line);
    const word = LINES.slice(line, tab);
    const splitsLatinWord = LATIN.test(word.slice(-1)) && LATIN.test(text.charAt(at + word.length));
    if (!text.startsWith(word, at) || splitsLatinWord) continue;
    longest = { word, terms: LINES.slice(tab + 1, LINES.indexOf("\n", tab)).split("|") };
  }
  return longest;
}

/** The offset of the first line that does not sort before `prefix`. */
function firstLineFrom(prefix: string): number {
  const lineAfter = (offset: number): number => LINES.indexOf("\n", offset) + 1;
  return lineAfter(
    firstIndexWhere(
      LINES.length - 1,
      (offset) => (LINES.slice(lineAfter(offset), lineAfter(offset) + 2) || prefix) >= prefix,
    ),
  );
}
