import { foldWidth } from "../japanese/fold.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";
import { closestTo } from "../support/suggest.ts";
import type { Param, Params } from "../tools/definition/params.ts";
import { type Command, firstWordOf, flagName, flagsOf } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { repeatedFlag, unknownWord, usageError } from "./usage-error.ts";

export interface Invocation {
  /** Absent when only the general help or the version is asked for. */
  command?: Command;
  /** The command's operands and flags, by parameter name. */
  values: Record<string, unknown>;
}

const LISTS = ["kind", "book", "tax", "topic", "taxonomy"];
const SHORT = new Map<string, string>(Object.entries({ "-h": "--help", "-v": "--version", "-V": "--version" }));

export async function parseCommandLine(given: string[]): Promise<Invocation> {
  const typed = asMeant(given);
  const end = typed.includes("--") ? typed.indexOf("--") : typed.length;
  const argv = typed.map((word, index) => (index < end ? inLongForm(word) : word));
  const flagWords = argv.slice(0, end).filter(isFlag);
  const parsed = flagWords.length > 0 || end < typed.length ? await parseFlags(argv, flagWords) : { _: argv };
  const words = parsed._[0] === "help" ? parsed._.slice(1) : parsed._;
  const wantsHelp = words !== parsed._ || flagWords.includes("--help");
  if (flagWords.includes("--version")) return { values: { version: true } };
  if (words.length === 0 && (wantsHelp || flagWords.length === 0)) return { values: {} };
  if (words.length === 0) return parseCommandLine((await import("./legacy.ts")).fromLegacyFlags(argv));
  // After --, a word such as qa is searched for, and names no kind.
  const isLiteral = typed.slice(end + 1).includes(words[1] ?? "");
  const [command, operands] = findCommand(words, isLiteral);
  if (wantsHelp) return { command, values: { help: true } };
  const values = flagValues(command, argv.slice(0, end), parsed);
  return { command, values: { ...values, ...operandValues(command, operands) } };
}

/** Repairs two slips that would otherwise be searched for as words, and find nothing. */
function asMeant(given: string[]): string[] {
  return given.flatMap((word, index) => {
    if (given.slice(0, index).includes("--")) return word;
    // The shell does not split at a full-width space.
    const [kind = "", ...rest] = word.split("\u3000");
    if (index === 1 && rest.length > 0 && KIND_NAMES.some((name) => name === kind)) return [kind, rest.join(" ")];
    const isValueOf = (flag = "", value = ""): boolean =>
      /^(?:true|false)$/.test(value) && /^--[a-z-]+$/.test(flag) && !takesValue(nameIn(flag));
    if (isValueOf(word, given[index + 1])) return `${word}=${given[index + 1]}`;
    return isValueOf(given[index - 1], word) ? [] : word;
  });
}

/** A flag as `--name`, however it was typed. Other words are left alone. */
function inLongForm(word: string): string {
  // An input method or a word processor turns -- into a wide dash.
  if (/^[—–−－ー]{1,2}[a-zａ-ｚ]/.test(word)) return foldWidth(word).replace(/^[-ー]+/, "--");
  return SHORT.get(word) ?? word;
}

/** citty tells values from operands. It is loaded only when there is a flag, because that takes a millisecond. */
async function parseFlags(argv: string[], flagWords: string[]): Promise<{ _: string[]; [flag: string]: unknown }> {
  const { parseArgs } = await import("citty");
  const names = flagWords.map(nameIn).filter((name) => /^[a-z][a-z-]*$/.test(name));
  return parseArgs(
    argv,
    Object.fromEntries(names.map((name) => [name, { type: takesValue(name) ? "string" : "boolean" }])),
  );
}

/** Decided before the command is known, so by any command that has such a flag. */
function takesValue(flag: string): boolean {
  const param = paramName(flag);
  if (param === "dbPath" || param === "baseUrl") return true;
  // The text that `verify` checks is no flag: --text is always the view.
  if (param === "text") return false;
  return param === "encoding" || COMMANDS.some(({ tool }) => (tool.params[param]?.type ?? "boolean") !== "boolean");
}

function findCommand([first = "", ...rest]: string[], isLiteral: boolean): [Command, string[]] {
  const [second = ""] = rest;
  const kind = KIND_NAMES.find((name) => kindNamed(name).docType === second) ?? second;
  const named = (name: string): Command | undefined => COMMANDS.find((command) => command.name === name);
  const sub = isLiteral ? undefined : named(`${first} ${kind}`);
  if (sub) return [sub, rest.slice(1)];
  const command = named(first === "search" ? "search all" : first);
  const firstWords = [...new Set(COMMANDS.map(({ name }) => firstWordOf(name)))];
  if (!command)
    throw unknownWord("コマンド", first, firstWords, "houki-nta --help でコマンドの一覧を確かめてください。");
  // Searched as a word, a mistyped kind would give a false "no match".
  const meant =
    /^(?:search|get)$/.test(first) && !isLiteral && /^[a-z_-]{3,}$/i.test(second) && closestTo(second, KIND_NAMES);
  if (meant && (second.length > 3 || /^q.?a/i.test(second))) {
    throw usageError(
      `${second} という種別はありません`,
      `${meant} の誤りではありませんか。この語を探すときは search all ${second} とします。`,
    );
  }
  return [command, rest];
}

/** citty accepts any flag in silence, so each is checked against the command. */
function flagValues(command: Command, argv: string[], parsed: Record<string, unknown>): Record<string, unknown> {
  const flags = flagsOf(command);
  const values: Record<string, unknown> = {};
  for (let at = 0; at < argv.length; at++) {
    const word = argv[at] as string;
    if (!isFlag(word)) continue;
    const name = nameIn(word);
    const isNegated = name.startsWith("no-") && flags[paramName(name.slice(3))]?.type === "boolean";
    const param = paramName(isNegated ? name.slice(3) : name);
    const spec =
      word.startsWith("--") && Object.hasOwn(flags, param) && /^[a-z-]+$/.test(name) ? flags[param] : undefined;
    if (!spec) throw unknownFlag(command, word, flags);
    const inline = word.includes("=") ? word.slice(word.indexOf("=") + 1) : undefined;
    const text = spec.type === "boolean" ? (inline ?? String(parsed[name] ?? !isNegated)) : (inline ?? argv[++at]);
    if (!text || (inline === undefined && text.startsWith("--")))
      throw usageError(`--${name} には値が必要です`, spec.description);
    if (param in values && !LISTS.includes(param)) throw repeatedFlag(name);
    values[param] = param in values ? `${values[param]},${text}` : typedValue(text, spec);
  }
  if (flags.format) values.format ??= "json";
  return values;
}

function unknownFlag(command: Command, word: string, flags: Params): Error {
  const choices = Object.keys(flags).map((param) => `--${flagName(param)}`);
  const otherwise = `${command.name} で使えるオプション: ${choices.join(" ")}。- で始まる語を渡すときは、その前に -- を置きます。`;
  const typed = word.replace(/=.*/s, "");
  // A real flag of another command is no typing mistake.
  const owners = COMMANDS.filter((other) => Object.hasOwn(flagsOf(other), paramName(nameIn(word))));
  if (!word.startsWith("--") || owners.length === 0) return unknownWord("オプション", typed, choices, otherwise);
  return usageError(
    `${command.name} に ${typed} というオプションはありません`,
    `${typed} は ${owners.map(({ name }) => name).join("、")} で使えます。${otherwise}`,
  );
}

/** A value that is not of its type stays text, so that the tool's own validation words the error. */
function typedValue(text: string, { type }: Param): unknown {
  if (type === "boolean") return text === "true" || text === "false" ? text === "true" : text;
  return type !== "string" && /^-?\d+(?:\.\d+)?$/.test(foldWidth(text).trim()) ? Number(foldWidth(text)) : text;
}

function operandValues({ name, operands, tool: { usage } }: Command, typed: string[]): Record<string, string> {
  const words = usage.includes(">/<") && typed.length === 1 ? foldWidth(typed[0] as string).split("/") : typed;
  if (words.length > operands.length && !usage.includes("…")) {
    throw usageError(
      `余分な引数があります: ${words.slice(operands.length).join(" ")}`,
      `houki-nta ${name} --help で使い方を確かめてください。`,
    );
  }
  const filled = operands.slice(0, words.length);
  return Object.fromEntries(
    filled.map((param, index) => [
      param,
      index === operands.length - 1 ? words.slice(index).join(" ") : (words[index] as string),
    ]),
  );
}

function isFlag(word: string): boolean {
  return /^-./.test(word);
}

function nameIn(flag: string): string {
  return flag.replace(/^--?|=.*/gs, "");
}

function paramName(flag: string): string {
  return flag.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
