/** For fast-check. The variables give other cases, and more of them. */
export const RUNS = {
  seed: Number(process.env.HOUKI_NTA_TEST_SEED ?? 1),
  numRuns: Number(process.env.HOUKI_NTA_TEST_FUZZ ?? 600),
};
