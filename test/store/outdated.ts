import { sql } from "./inspect.ts";

/** As a worse parser would have left the sample site: it read 法基通9-2-9 under a wrong number, and misread a word. */
export function makeOutdated(dbPath) {
  const [right, wrong] = ["法基通0009-0002-0009", "法基通0009-0002-0099"];
  sql(
    dbPath,
    `UPDATE documents SET key = '${wrong}', docId = '9-2-99' WHERE key = '${right}'`,
    `UPDATE entries SET reading = replace(reading, '${right}', '${wrong}')`,
    "UPDATE contents SET zstd = pack(replace(unpack(zstd), '非常勤', '非'))",
    "UPDATE meta SET value = 0 WHERE key = 'readerVersion'",
  );
}
