export type ErrorCode =
  | "INVALID_ARGUMENT"
  | "UNKNOWN_TOOL"
  | "TSUTATSU_NOT_FOUND"
  | "DOC_NOT_FOUND"
  | "ARTICLE_NOT_FOUND"
  | "ABBREVIATION_NOT_FOUND"
  | "OUT_OF_SCOPE"
  | "SOURCE_API_ERROR"
  | "SOURCE_TIMEOUT"
  | "SOURCE_RATE_LIMITED"
  | "SOURCE_UNAVAILABLE"
  | "DB_UNUSABLE"
  | "DB_BUSY"
  | "HOST_MISMATCH"
  | "INVALID_SNAPSHOT"
  | "FILE_ERROR"
  | "PORT_UNAVAILABLE"
  | "INTERNAL_ERROR";

export interface NextAction {
  action: string;
  reason: string;
  example?: Record<string, unknown>;
}

export interface ErrorFields {
  hint?: string;
  next_actions?: NextAction[];
  retryable?: boolean;
  detail?: Record<string, unknown>;
  [field: string]: unknown;
}

/** The one error that operations throw. `fields` go into the response beside `error` and `code`. */
export class NtaError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fields: ErrorFields = {},
  ) {
    super(message);
  }
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The error that a wrapper such as ofetch's stands for. */
export function innerError(error: unknown): unknown {
  return error instanceof Error && error.cause ? error.cause : error;
}

/** The `code` that Node, Bun and SQLite errors carry, such as `ENOENT`. */
export function systemCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** Catches what is the user's to hear, and lets a bug through. */
export function refusal(error: unknown): NtaError {
  if (error instanceof NtaError) return error;
  throw error;
}

/** For an answer that the caller can do without. */
export function unlessRefused<Result>(answer: Promise<Result>): Promise<Result | undefined> {
  return answer.catch((error: unknown) => void refusal(error));
}
