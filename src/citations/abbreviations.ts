import { foldWidth } from "../japanese/fold.ts";
import type { Book } from "../model/book.ts";
import { CASEBOOK } from "../sources/kfs/site.ts";
import { BOOKS, booksNamed, isOnMenu } from "../sources/nta/circulars/books.ts";
import { LAWS, type Law } from "./law-names.ts";

/** A law or circular, in the shape that `resolve_abbreviation` answers with. */
export interface NameEntry {
  abbr: string;
  formal: string;
  law_id: string | null;
  domain: string;
  category:
    | "law"
    | "cabinet-order"
    | "ministerial-ordinance"
    | "kihon-tsutatsu"
    | "kobetsu-tsutatsu"
    | typeof CASEBOOK.category;
  source_mcp_hint: "houki-nta" | "houki-egov" | "houki-saiketsu";
  aliases?: string[];
}

export interface Name {
  entry: NameEntry;
  /** An `alias` is a word for what the law governs; the other roles name the text itself. */
  role: "abbr" | "name" | "alias";
  /** For an alias, the Agency's own word for it. */
  term?: string;
}

let dictionary: Map<string, Name> | undefined;

/** Every name, by its width-folded form. */
export function names(): Map<string, Name> {
  dictionary ??= buildDictionary();
  return dictionary;
}

/** Exact match after width folding; case matters. */
export function lookUpName(name: string): Name | undefined {
  return names().get(foldWidth(name).trim());
}

/** The books that any of their names stands for. */
export function lookUpBooks(name: string): Book[] {
  return booksNamed(lookUpName(name)?.entry.abbr ?? "");
}

/** For a folded keyword, where case does not matter. */
export function lookUpFolded(word: string): Name | undefined {
  return names().get(word) ?? names().get(word.toUpperCase());
}

function buildDictionary(): Map<string, Name> {
  const all = new Map<string, Name>();
  const add = (entry: NameEntry, otherNames: string[] = [], aliases: Record<string, string> = {}): void => {
    const listed = [...otherNames, ...Object.keys(aliases)];
    if (listed.length > 0) entry.aliases = listed;
    all.set(entry.abbr, { entry, role: "abbr" });
    for (const name of [entry.formal, ...otherNames]) {
      all.set(name.includes("（") ? foldWidth(name) : name, { entry, role: "name" });
    }
    for (const alias in aliases) all.set(alias, { entry, role: "alias", term: aliases[alias] || undefined });
  };
  for (const law of LAWS) {
    add(statute(law, /(?:省令|規則)$/.test(law.formal) ? "ministerial-ordinance" : "law"), law.names, law.aliases);
    if (!law.orders) continue;
    const order = (abbr: string, ending: string, short: string, category: NameEntry["category"]): void => {
      const otherNames = law.names?.flatMap((name) => [name + ending, name + short]);
      add(statute({ abbr, formal: law.formal + ending, domain: law.domain }, category), otherNames);
    };
    order(law.orders[0], "施行令", "令", "cabinet-order");
    order(law.orders[1], "施行規則", "規則", "ministerial-ordinance");
  }
  for (const book of BOOKS) add(circular(book.abbr, book.formal, isOnMenu(book)), book.aliases);
  add(circular("措通", "租税特別措置法関係通達"), [
    "措置法通達",
    "租税特別措置法通達",
    "措置法関係通達",
    "租税特別措置法取扱通達",
  ]);
  add(circular("連基通", "連結納税基本通達", true));
  add({ ...circular(CASEBOOK.abbr, CASEBOOK.formal), ...CASEBOOK });
  return all;
}

function statute({ abbr, formal, id, domain }: Law, category: NameEntry["category"]): NameEntry {
  return { abbr, formal, law_id: id ?? null, domain, category, source_mcp_hint: "houki-egov" };
}

function circular(abbr: string, formal: string, isBasic = false): NameEntry {
  const category = isBasic ? "kihon-tsutatsu" : "kobetsu-tsutatsu";
  return { abbr, formal, law_id: null, domain: "tax", category, source_mcp_hint: "houki-nta" };
}
