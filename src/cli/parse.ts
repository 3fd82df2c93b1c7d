import type { ArgsDef } from "citty";
import { foldWidth } from "../japanese/fold.ts";
import { KIND_NAMES, kindOfType } from "../sources/index.ts";
import { closestTo } from "../support/suggest.ts";
import type { Param, Params } from "../tools/definition/params.ts";
import { type Command, commandGroups, flagName, flagsOf } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { repeatedFlag, unknownWord, usageError } from "./usage-error.ts";

export interface Invocation {
  /** Absent when only the general help or the version is asked for. */
  command?: Command;
  /** The command's operands and flags, by parameter name. */
  values: Record<string, unknown>;
}

type Parse = (argv: string[]) => { _: string[]; [flag: string]: unknown };

export async function parseCommandLine(given: string[]): Promise<Invocation> {
  const end = given.includes("--") ? given.indexOf("--") : given.length;
  const argv = given.slice(0, end).flatMap(asMeant);
  if (argv.includes("--version")) return { values: { version: true } };
  const parse = await parserFor(argv);
  const { _: bare } = parse(argv);
  const wantsHelp = bare[0] === "help" || argv.includes("--help");
  if (bare[0] === "help") bare.shift();
  const words = [...bare, ...given.slice(end + 1)];
  if (words.length === 0 && (wantsHelp || argv.length === 0)) return { values: {} };
  if (words.length === 0) return parseCommandLine((await import("./legacy.ts")).fromLegacyFlags(argv));
  // After --, a word such as qa is searched for, and names no kind.
  const command = findCommand(words[0] as string, bare[1]);
  if (wantsHelp) return { command, values: { help: true } };
  const operands = words.slice(command.name === `${words[0]} ${kindIn(bare[1])}` ? 2 : 1);
  return { command, values: { ...flagValues(command, argv, parse), ...operandValues(command, operands) } };
}

/** Repairs the slips that would otherwise be searched for as words, and find nothing. */
function asMeant(word: string, at: number, words: string[]): string | string[] {
  if (/^-[hvV]$/.test(word)) return word === "-h" ? "--help" : "--version";
  // An input method or a word processor turns -- into a wide dash.
  if (/^[—–−－ー]{1,2}[a-zａ-ｚ]/.test(word)) return foldWidth(word).replace(/^[-ー]+/, "--");
  // The shell does not split at a full-width space.
  const [kind = "", ...rest] = word.split("\u3000");
  if (at === 1 && rest.length > 0 && KIND_NAMES.includes(kind)) return [kind, rest.join(" ")];
  // citty reads the value of a boolean only after =.
  const isPair = (flag = "", value = ""): boolean => /^--[a-z-]+ (?:true|false)$/.test(`${flag} ${value}`);
  if (isPair(word, words[at + 1])) return `${word}=${words[at + 1]}`;
  return isPair(words[at - 1], word) ? [] : word;
}

/** Flags may stand before the command's words, so citty is given those of every command. */
async function parserFor(argv: string[]): Promise<Parse> {
  // Loading citty takes half a millisecond, which a plain search need not pay.
  if (!argv.some(isFlag)) return (words) => ({ _: [...words] });
  const { parseArgs } = await import("citty");
  const flags: Params = Object.assign({}, ...COMMANDS.map(flagsOf));
  const args: ArgsDef = Object.fromEntries(
    Object.entries(flags)
      .map(([param, { type }]) => [flagName(param), { type: type === "boolean" ? type : "string" }] as const)
      .filter(([name]) => argv.some((word) => word.startsWith(`--${name}`))),
  );
  return (words) => parseArgs(words, args);
}

/** A kind's name, also where it is typed as its `docType`. */
function kindIn(word: string | undefined): string | undefined {
  return kindOfType(word)?.name ?? word;
}

/** The command of these two words, or else the general one that the first word names. */
function findCommand(first: string, second = ""): Command {
  const groups = commandGroups(COMMANDS);
  const group = groups.get(first);
  if (!group)
    throw unknownWord("コマンド", first, [...groups.keys()], "houki-nta --help でコマンドの一覧を確かめてください。");
  const ofKind = group.find(({ name }) => name === `${first} ${kindIn(second)}`);
  // Searched as a word, a mistyped kind would give a false "no match".
  const meant =
    !ofKind && group.length > 1 && /^(?:[a-z_-]{4,}|q.a|qa.)$/i.test(second) && closestTo(second, KIND_NAMES);
  if (!meant) return ofKind ?? (group[0] as Command);
  throw usageError(
    `${second} という種別はありません`,
    `${meant} の誤りではありませんか。この語を探すときは search all ${second} とします。`,
  );
}

/** citty accepts any flag in silence and keeps only the last of a repeated one, so each is read and checked alone. */
function flagValues(command: Command, argv: string[], parse: Parse): Record<string, unknown> {
  const flags = flagsOf(command);
  const values: Record<string, unknown> = {};
  for (let at = 0; at < argv.length; at++) {
    const word = argv[at] as string;
    if (!isFlag(word)) continue;
    const [param, spec] = flagIn(word, flags) ?? [];
    if (!param || !spec) throw unknownFlag(command, word, flags);
    const name = flagName(param);
    const takesNext = spec.type !== "boolean" && !word.includes("=") && !argv[at + 1]?.startsWith("--");
    const value = parse(takesNext ? argv.slice(at, ++at + 1) : [word])[name] as string | boolean;
    if (value === "") throw usageError(`--${name} には値が必要です`, spec.help ?? spec.description);
    // citty takes any value but false for true.
    if (spec.type === "boolean" && /=(?!true$|false$)/.test(word))
      throw usageError(`--${name} の値は true か false で指定してください`, spec.help ?? spec.description);
    if (param in values && !spec.isList) throw repeatedFlag(name);
    values[param] = param in values ? `${values[param]},${value}` : typedValue(value, spec);
  }
  // Asked for by name, JSON is what comes, whatever the default.
  if (values.format === "json" && !values.text) values.json ??= true;
  if (flags.format) values.format ??= "json";
  return values;
}

function flagIn(word: string, flags: Params): [string, Param] | undefined {
  return Object.entries(flags).find(
    ([param, { type }]) =>
      word.split("=")[0] === `--${flagName(param)}` || (type === "boolean" && word === `--no-${flagName(param)}`),
  );
}

function unknownFlag(command: Command, word: string, flags: Params): Error {
  const choices = Object.keys(flags).map((param) => `--${flagName(param)}`);
  const otherwise = `${command.name} で使えるオプション: ${choices.join(" ")}。- で始まる語を渡すときは、その前に -- を置きます。`;
  const typed = word.replace(/=.*/s, "");
  // A real flag of another command is no typing mistake.
  const owners = COMMANDS.filter((other) => flagIn(word, flagsOf(other)));
  if (owners.length === 0) return unknownWord("オプション", typed, choices, otherwise);
  return usageError(
    `${command.name} に ${typed} というオプションはありません`,
    `${typed} は ${owners.map(({ name }) => name).join("、")} で使えます。${otherwise}`,
  );
}

/** What is no number stays text, so that the tool's own validation words the error. */
function typedValue(value: string | boolean, { type }: Param): unknown {
  const digits = foldWidth(String(value)).trim();
  return type !== "string" && /^-?\d+(?:\.\d+)?$/.test(digits) ? Number(digits) : value;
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
