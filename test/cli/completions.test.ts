import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { workspace } from "../support/workspace.ts";

const user = workspace();

/** Each shell's script, asked what may follow a line. */
const ASK = {
  bash: `source "$1"; read -ra COMP_WORDS <<< "$2"; [[ $2 == *" " ]] && COMP_WORDS+=(""); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _houki_nta; printf '%s\\n' "\${COMPREPLY[@]}"`,
  zsh: `compdef() {}; compadd() { shift; print -l -- \${(M)@:#$words[CURRENT]*} }; source "$1"; words=("\${(@s: :)2}"); CURRENT=$#words; _houki_nta`,
  fish: "source $argv[2]; complete -C $argv[3]",
};

for (const [shell, ask] of Object.entries(ASK)) {
  describe.skipIf(!Bun.which(shell))(shell, () => {
    test.each([
      ["houki-nta se", ["search", "serve"]],
      ["houki-nta search t", ["tax-answer", "tsutatsu"]],
      ["houki-nta search qa 役員 --to", ["--topic"]],
      ["houki-nta search qa 役員 --topic sh", ["shohi", "shotoku"]],
      ["houki-nta search 役員 --ta", ["--tax"]],
      ["houki-nta download qa ka", ["kaisei"]],
      ["houki-nta completions ", ["bash", "fish", "zsh"]],
    ])("completes %s", async (line, expected) => {
      const script = join(user.home, shell);
      await Bun.write(script, (await user.run(`completions ${shell}`)).stdout);
      const output = await Bun.$`${shell} -c ${ask} ask ${script} ${line}`.env(user.env).text();
      expect(output.trim().split("\n").sort()).toEqual(expected);
    });
  });
}
