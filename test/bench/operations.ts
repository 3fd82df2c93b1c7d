const searchTool = (kind) => `nta_search_${{ kaisei: "kaisei_tsutatsu" }[kind] ?? kind.replace("-", "_")}`;

const FIRST_ANSWER = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "0" } },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/call", params: { name: "nta_search_tax_answer", arguments: { keyword: "医療費控除" } } },
]
  .map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  .join("");

/** Every operation that reads, each as a list of MCP calls with their command lines. One whose kind is absent is left out. */
export function operationsFor(queries) {
  const search = (kind, keywords, limit = 10) =>
    keywords.map((keyword) => ({
      name: kind === "all" ? "nta_search" : searchTool(kind),
      arguments: { keyword, limit },
      argv: ["search", kind, ...(limit === 10 ? [] : [`--limit=${limit}`]), keyword],
    }));
  const byCitation = (name, command, documents) =>
    documents.map(({ citation }) => ({ name, arguments: { citation }, argv: [command, citation] }));
  const times = (count, items) => Array.from({ length: count }, () => items).flat();
  const clauses = queries.documents("tsutatsu");
  const draft = clauses
    .slice(0, 20)
    .map(({ citation, text }) => `${citation}は「${text.slice(0, 30).replace(/[「」]/g, "")}」と定める。`)
    .join("\n");
  const operations = {
    "keywords, clauses": search("tsutatsu", queries.keywords("tsutatsu")),
    "keywords, tax answers": search("tax-answer", queries.keywords("tax-answer")),
    "two characters, clauses": search("tsutatsu", queries.twoCharacters("tsutatsu")),
    "two characters, tax answers": search("tax-answer", queries.twoCharacters("tax-answer")),
    "keywords, other kinds": ["qa", "bunshokaitou", "jimu-unei", "kaisei"].flatMap((kind) =>
      search(kind, queries.keywords(kind, 25)),
    ),
    "場合 and 課税, clauses": search("tsutatsu", times(20, ["場合", "課税"])),
    "eight words, clauses": search("tsutatsu", queries.eightWords("tsutatsu")),
    "--limit 50, clauses": search("tsutatsu", queries.keywords("tsutatsu", 60), 50),
    "zero hits, with related": search("tsutatsu", queries.questions(60)),
    "question, all kinds": search("all", queries.questions()),
    "paragraph, all kinds": search("all", queries.paragraphs()),
    "場合 and 課税, all kinds": search("all", times(20, ["場合", "課税"])),
    "keywords, all kinds": search("all", queries.keywords("qa", 100)),
    "get a clause": byCitation("nta_get", "get", clauses),
    "get an article": byCitation("nta_get", "get", queries.documents("law")),
    "get a decision": byCitation("nta_get", "get", queries.documents("saiketsu")),
    "get tax-answer": queries.documents("tax-answer").map(({ docId: no }) => ({
      name: "nta_get_tax_answer",
      arguments: { no, format: "json" },
      argv: ["get", "tax-answer", no],
    })),
    "get the longest document": byCitation("nta_get", "get", times(20, [queries.longest])),
    "browse a circular": times(20, [
      { name: "nta_browse", arguments: { place: "法基通" }, argv: ["browse", "法基通"] },
    ]),
    "cited-by": byCitation("nta_cited_by", "cited-by", clauses),
    history: byCitation("nta_history", "history", clauses.slice(0, 40)),
    changes: times(20, [
      { name: "nta_changes", arguments: { since: "2020-01-01" }, argv: ["changes", "--since=2020-01-01"] },
    ]),
    "verify 20 quotations": times(20, [
      { name: "nta_verify_citations", arguments: { text: draft }, argv: ["verify"], stdin: draft },
    ]),
    pdf: queries.documents("kaisei", 40).map(({ docId }) => ({
      name: "nta_inspect_pdf_meta",
      arguments: { docType: "kaisei", docId },
      argv: ["pdf", "kaisei", docId],
    })),
    resolve: times(20, [{ name: "resolve_abbreviation", arguments: { abbr: "消基通" }, argv: ["resolve", "消基通"] }]),
    status: times(20, [{ argv: ["status"] }]),
    "list tax-answer": times(10, [{ argv: ["list", "tax-answer"] }]),
    "serve, to the first answer": times(20, [{ argv: ["serve"], stdin: FIRST_ANSWER }]),
    "--batch, 1,000 keywords": [1, 2, 3].map(() => ({
      argv: ["search", "tsutatsu", "--batch"],
      stdin: queries.keywords("tsutatsu", 1000).join("\n"),
    })),
  };
  return Object.fromEntries(Object.entries(operations).filter(([, calls]) => calls.length > 0));
}
