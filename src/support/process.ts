/** The command that starts this program. Run from source, that is Bun with the entry point after it. */
export function ownCommand(): [executable: string, ...args: string[]] {
  return Bun.isStandaloneExecutable ? [process.execPath] : [process.execPath, Bun.main];
}

/** From now on Ctrl-C settles this, in place of ending the program. */
export function interruption(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
}
