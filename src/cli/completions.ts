import { TAXES } from "../model/taxes.ts";
import { KIND_NAMES } from "../sources/index.ts";
import { BOOKS } from "../sources/nta/circulars/books.ts";
import type { Param } from "../tools/definition/params.ts";
import { type Command, commandGroups, flagName, flagsOf } from "./command.ts";

/** Comma-separated lists have no enum in their schema. */
const LIST_VALUES: Record<string, readonly string[]> = {
  kind: KIND_NAMES,
  book: BOOKS.map(({ abbr }) => abbr),
  tax: Object.keys(TAXES),
};

/** What may follow the words typed so far, or a flag. The longest key that matches decides. */
interface Table {
  words: [key: string, next: string[]][];
  flags: [key: string, flags: string[]][];
  values: [key: string, values: readonly string[]][];
}

export function completionScript(shell: string, commands: Command[]): string {
  if (shell === "fish") return fishScript(table(commands));
  return shell === "bash" ? bashScript(table(commands)) : zshScript(table(commands));
}

function fishScript({ words, flags, values }: Table): string {
  const arms = (rows: [string, readonly string[]][]): string =>
    rows.map(([key, list]) => `        case '${key}'\n            printf '%s\\n' ${list.join(" ")}`).join("\n");
  return `function __houki_nta_words
    set -l typed (commandline -opc)[2..]
    set -l current (commandline -ct)
    switch "$typed "
${arms(values)}
        case '*'
            false
    end
    and return
    if string match -q -- '-*' "$current"
        switch "$typed "
${arms(flags)}
        end
        return
    end
    switch "$typed "
${arms(words)}
        case '*'
            __fish_complete_path "$current"
    end
end
complete -c houki-nta -f -a '(__houki_nta_words)'`;
}

/** Sets `choices` from `typed` and `current`, in the syntax that bash and zsh share. */
function chooser({ words, flags, values }: Table): string {
  const arms = (rows: [string, readonly string[]][]): string =>
    rows.map(([key, list]) => `    ${key.replaceAll(" ", "\\ ")}) choices='${list.join(" ")}' ;;`).join("\n");
  return `  case "$typed " in
${arms(values)}
  esac
  if [[ -z $choices && $current == -* ]]; then
    case "$typed " in
${arms(flags)}
    esac
  elif [[ -z $choices ]]; then
    case "$typed " in
${arms(words)}
    esac
  fi`;
}

function bashScript(choices: Table): string {
  return `_houki_nta() {
  local typed="\${COMP_WORDS[*]:1:COMP_CWORD-1}" current="\${COMP_WORDS[COMP_CWORD]}" choices=
${chooser(choices)}
  COMPREPLY=($(compgen -W "$choices" -- "$current"))
}
complete -o default -F _houki_nta houki-nta`;
}

function zshScript(choices: Table): string {
  return `#compdef houki-nta
_houki_nta() {
  local typed="\${words[2,CURRENT-1]}" current="\${words[CURRENT]}" choices=
${chooser(choices)}
  if [[ -n $choices ]]; then compadd -- \${=choices}; else _files; fi
}
if [[ $funcstack[1] == _houki-nta ]]; then _houki_nta "$@"; else compdef _houki_nta houki-nta; fi`;
}

function table(all: Command[]): Table {
  const { words, flags, values }: Table = { words: [], flags: [], values: [] };
  const groups = commandGroups(all);
  words.push([" ", [...groups.keys()]]);
  for (const [first, commands] of groups) {
    const subcommands = commands.flatMap(({ name }) => name.split(" ")[1] ?? []);
    const [only] = commands as [Command];
    const [operand = ""] = only.operands;
    const operands = valuesOf(operand, only.tool.params[operand]);
    if (subcommands.length > 0) words.push([`${first} `, subcommands]);
    else if (operands) words.push([`${first} ${only.tool.usage.includes("…") ? "*" : ""}`, [...operands]]);
  }
  const longestFirst = all
    .map((command) => ({ command, key: command.name.replace(/ all$/, "") }))
    .sort((a, b) => b.key.length - a.key.length);
  for (const { command, key } of longestFirst) {
    const own = Object.entries(flagsOf(command));
    flags.push([`${key} *`, own.map(([param]) => `--${flagName(param)}`)]);
    for (const [param, spec] of own) {
      const allowed = valuesOf(param, spec);
      if (allowed) values.push([`${key} *--${flagName(param)} `, allowed]);
    }
  }
  flags.push(["*", ["--help", "--version"]]);
  return { words, flags, values };
}

function valuesOf(param: string, spec: Param | undefined): readonly string[] | undefined {
  return spec && (spec.values ?? LIST_VALUES[param]);
}
