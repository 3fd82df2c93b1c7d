import { EXECUTABLE } from "./workspace.ts";

/** Runs the executable on a real terminal. `onScreen(shown, terminal)` can type in answer to what it sees. */
export async function runOnTerminal(who, words, { columns = 80, rows = 24, env, onScreen } = {}) {
  const chunks = [];
  const shown = () => Buffer.concat(chunks).toString().replaceAll("\r\n", "\n");
  const closed = Promise.withResolvers();
  const terminal = {
    cols: columns,
    rows,
    data(self, chunk) {
      chunks.push(Buffer.from(chunk));
      onScreen?.(shown(), self);
    },
    exit: closed.resolve,
  };
  const child = Bun.spawn([EXECUTABLE, ...words.split(" ")], {
    cwd: who.home,
    env: { ...who.env, TERM: "xterm", PAGER: "", ...env },
    terminal,
  });
  const [code] = await Promise.all([child.exited, closed.promise]);
  return { code, shown: shown() };
}

/** What a real terminal is sent. */
export async function onTerminal(who, words, options) {
  return (await runOnTerminal(who, words, options)).shown;
}
