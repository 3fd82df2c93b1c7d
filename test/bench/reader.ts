import { readerOf } from "../web/reader.ts";
import { median, quantile } from "./measure.ts";

/** Each sort of page over HTTP. The pages that are timed have not been asked for before; others warm the reader up. */
export async function timeReader(user, queries) {
  const { url } = await readerOf(user);
  const pagesOf = (route, kind) => queries.documents(kind, 120).map(({ citation }) => `${route}/${citation}`);
  const sorts = {
    "search, keywords": queries.keywords("tsutatsu", 120).map((words) => `?q=${encodeURIComponent(words)}`),
    "search, a question": queries.questions(120).map((words) => `?q=${encodeURIComponent(words)}`),
    "a clause": pagesOf("doc", "tsutatsu"),
    "a tax answer": pagesOf("doc", "tax-answer"),
    "an article": pagesOf("doc", "law"),
    "a decision": pagesOf("doc", "saiketsu"),
    "the longest document": Array.from({ length: 20 }, () => `doc/${queries.longest.citation}`),
  };
  const rows = [];
  for (const [name, paths] of Object.entries(sorts)) {
    const times = [];
    for (const path of paths) {
      const start = performance.now();
      const response = await fetch(new URL(path, url));
      await response.bytes();
      times.push(performance.now() - start);
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
    }
    const warm = times.slice(times.length / 2);
    rows.push({ name, median: median(warm), p95: quantile(warm, 0.95) });
  }
  return rows;
}
