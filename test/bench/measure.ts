import { EXECUTABLE } from "../support/workspace.ts";

const CLI_RUNS = 40;

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => quantile(values, 0.5);

/** One whole process. On Linux a child's peak memory starts from its parent's, so it is read with GNU time. */
export function timeProcess(command, env, stdin) {
  const start = performance.now();
  const { exitCode, stdout } = Bun.spawnSync(command, {
    env,
    stdin: stdin === undefined ? "ignore" : Buffer.from(stdin),
    stderr: "ignore",
  });
  if (exitCode === 2) throw new Error(`${command.join(" ")}: ${stdout}`);
  return { ms: performance.now() - start, stdout };
}

export function timeWithMemory(args, env, stdin) {
  const time = Bun.which("time");
  const start = performance.now();
  const { stdout, stderr } = Bun.spawnSync([...(time ? [time, "-f", "\n%M"] : []), EXECUTABLE, ...args], {
    env,
    stdin: stdin === undefined ? "ignore" : Buffer.from(stdin),
  });
  return {
    ms: performance.now() - start,
    stdout,
    mb: time ? Number(stderr.toString().trim().split("\n").at(-1)) / 1024 : Number.NaN,
  };
}

/** Median times of a command and of the empty program, taken in turns so that both meet the same load. */
export function timeCli(calls, env, empty) {
  const step = Math.max(1, Math.floor(calls.length / CLI_RUNS));
  const sample = calls.filter((_, index) => index % step === 0);
  const pairs = sample.map(({ argv, stdin }) => [
    timeProcess([EXECUTABLE, ...argv], env, stdin).ms,
    timeProcess([empty], env).ms,
  ]);
  const mb = Math.max(...sample.slice(0, 5).map(({ argv, stdin }) => timeWithMemory(argv, env, stdin).mb));
  return { ms: median(pairs.map(([ours]) => ours)), emptyMs: median(pairs.map(([, other]) => other)), mb };
}

/** The round-trip time of each call, for each client in turn. A first pass warms them all. */
export async function timeCalls(calls, clients) {
  const times = clients.map(() => []);
  for (const isWarm of [false, true]) {
    for (const [index, client] of clients.entries()) {
      for (const { name, arguments: args } of calls) {
        const start = performance.now();
        const { isError, content } = await client.callTool({ name, arguments: args });
        if (isWarm) times[index].push(performance.now() - start);
        if (isError) throw new Error(content[0].text);
      }
    }
  }
  return times.map((values) => ({ median: median(values), p95: quantile(values, 0.95) }));
}
