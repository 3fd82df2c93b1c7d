import { KIND_NAMES } from "../sources/index.ts";
import { repeatedFlag, unknownWord, usageError } from "./usage-error.ts";

// The flags of houki-nta-mcp, as another spelling of our subcommands.

/** An action's words, and the flags that may come with it. */
type Action = [words: string, companions?: string];

const ONE_BOOK: Action = ["download tsutatsu", "tsutatsu refresh"];

const ACTIONS: Record<string, Action> = {
  quickstart: ONE_BOOK,
  "bulk-download": ONE_BOOK,
  "bulk-download-all": ["download tsutatsu", "refresh"],
  ...Object.fromEntries(KIND_NAMES.map((kind) => [`bulk-download-${kind}`, [`download ${kind}`, "refresh"]])),
  "bulk-download-bunshokaitou": ["download bunshokaitou", "bunsho-taxonomy refresh"],
  "bulk-download-tax-answer": ["download tax-answer", "tax-answer-taxonomy refresh"],
  "bulk-download-qa": ["download qa", "qa-topic refresh"],
  "bulk-download-everything": ["download all", "bunsho-taxonomy tax-answer-taxonomy qa-topic refresh"],
  "refresh-stale": ["list tsutatsu", "apply refresh"],
  status: ["status"],
  "health-check": ["doctor", "strict"],
  "check-baseline-drift": ["doctor", "strict"],
};

const COMPANIONS: Record<string, (value: string) => string[]> = {
  tsutatsu: (value) => [`--book=${value}`],
  "qa-topic": (value) => [`--topic=${value}`],
  "bunsho-taxonomy": (value) => value.split(",").map((each) => `--taxonomy=bunshokaitou:${each.trim()}`),
  "tax-answer-taxonomy": (value) => value.split(",").map((each) => `--taxonomy=tax-answer:${each.trim()}`),
  refresh: () => ["--refresh"],
  apply: () => [],
  strict: () => [],
};
const PASSED_ON = /^--(?:db-path|base-url|rate|text|help)(?:=|$)/;

/** The subcommand that the original's flags stand for. */
export function fromLegacyFlags(argv: string[]): string[] {
  const known = [...Object.keys(ACTIONS), ...Object.keys(COMPANIONS)];
  const flags = new Map<string, string>();
  const passedOn: string[] = [];
  for (const [index, word] of argv.entries()) {
    const [, name = "", value = ""] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (PASSED_ON.test(word) || (!name && /^--(?:db-path|base-url|rate)$/.test(argv[index - 1] ?? "")))
      passedOn.push(word);
    else if (!known.includes(name))
      throw unknownWord(
        "オプション",
        word.split("=")[0] ?? "",
        [...known, "version", "help"].map((each) => `--${each}`),
        "houki-nta --help で使い方を確かめてください。",
      );
    else if (flags.has(name)) throw repeatedFlag(name);
    else flags.set(name, value);
  }
  const [action, another] = [...flags.keys()].filter((name) => name in ACTIONS);
  if (!action || another)
    throw usageError(
      action ? `--${action} と --${another} は同時に指定できません` : "コマンドがありません",
      "houki-nta --help で使い方を確かめてください。",
    );
  const [words, companions = ""] = ACTIONS[action] as Action;
  if (ACTIONS[action] === ONE_BOOK && !flags.has("tsutatsu")) flags.set("tsutatsu", "消費税法基本通達");
  const rest = [...flags].flatMap(([name, value]) => {
    if (name === action) return action === "refresh-stale" ? [`--older-than=${value}`] : [];
    if (!companions.split(" ").includes(name))
      throw usageError(`--${name} は --${action} と一緒には使えません`, "docs/migrating.md に対応表があります。");
    return COMPANIONS[name]?.(value) ?? [];
  });
  return [...(flags.has("apply") ? "download tsutatsu" : words).split(" "), ...rest, ...passedOn];
}
