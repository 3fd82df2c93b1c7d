import { NtaError } from "../support/errors.ts";
import { closestTo } from "../support/suggest.ts";

export function usageError(message: string, hint: string): NtaError {
  return new NtaError("INVALID_ARGUMENT", message, { hint });
}

export function unknownWord(what: string, typed: string, choices: string[], otherwise: string): NtaError {
  const meant = closestTo(typed, choices) ?? choices.find((choice) => typed.length > 3 && choice.startsWith(typed));
  return usageError(`${typed} という${what}はありません`, meant ? `${meant} の誤りではありませんか。` : otherwise);
}

export function repeatedFlag(name: string): NtaError {
  return usageError(`--${name} が 2 回指定されています`, "1 回だけ指定してください。");
}
