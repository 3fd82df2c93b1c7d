import { argumentName } from "./audience.ts";
import { NtaError } from "./errors.ts";

export function oneOf(values: readonly string[]): string {
  return `${values.join("・")} のどれかで指定してください`;
}

/** For a value that has the right type but the wrong form. */
export function invalid(path: string, value: string, message: string, hint: string, fields: object = {}): NtaError {
  return new NtaError("INVALID_ARGUMENT", `${argumentName(path)} の値 "${value}" は使えません（${message}）`, {
    hint,
    detail: { issues: [{ path, message }] },
    ...fields,
  });
}
