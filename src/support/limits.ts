export const MB = 1024 * 1024;

/** Input past these sizes is refused. docs/limits.md states them for users. */
export const LIMITS = {
  argumentCharacters: 2_000,
  keywordCharacters: 2_000,
  draftCharacters: 4_000_000,
  /** A Word file or a PDF, with its images. */
  draftFileBytes: 50 * MB,
  /** The unpacked XML of a Word file, and its elements and attributes once their looks are taken out. */
  wordXmlBytes: 20 * MB,
  wordNodes: 150_000,
  /** Of citations, and again of quotations. */
  draftCitations: 20_000,
  /** The different quotations and titles that are compared with their sources. */
  draftWordings: 3_000,
  quotationCharacters: 4_000,
  /** With `--as-of`, each may mean reading a whole revision of its statute. */
  draftArticlesAsOf: 300,
  /** A form that is sent to the reader. The longest draft fits. */
  readerBodyBytes: 16 * MB,
  /** That one `get` opens. */
  documentsAtOnce: 500,
  pageBytes: 8 * MB,
  pageNesting: 512,
  pageElements: 200_000,
  pageTableCharacters: 16_000_000,
  pageRedirects: 5,
  /** On one page of a circular. */
  pageParagraphs: 50_000,
  pageClauses: 5_000,
  /** The chapters and 別紙 of one document. */
  documentParts: 500,
  /** The XML of one revision of a statute. It must fit in one part of a snapshot. */
  statuteBytes: 56 * MB,
  imageBytes: 8 * MB,
  /** In one MCP answer. In base64 they stay under the megabyte that clients accept. */
  answerImages: 10,
  answerImageBytes: 650_000,
  statuteElements: 600_000,
  statuteDocuments: 20_000,
  /** Of one article or table. */
  articleParagraphs: 20_000,
  articleCharacters: 2_000_000,
  /** A list of revisions or of statutes. */
  statuteListBytes: 4 * MB,
  statuteListItems: 2_000,
  pdfBytes: 50 * MB,
  pdfPages: 2_000,
  pdfCharacters: 4_000_000,
  /** For the process that reads one PDF. */
  pdfSeconds: 30,
  pdfMemoryBytes: 300 * MB,
  snapshotBytes: 512 * MB,
  snapshotPartBytes: 64 * MB,
  snapshotUnpackedBytes: 4096 * MB,
  messageCharacters: 32_000_000,
  batchMessages: 1_000,
} as const;
