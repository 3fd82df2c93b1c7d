import { argumentName, worded } from "../../support/audience.ts";
import { NtaError } from "../../support/errors.ts";
import { oneOf } from "../../support/invalid-argument.ts";
import { LIMITS } from "../../support/limits.ts";

export interface Param {
  type: "string" | "integer" | "number" | "boolean";
  description: string;
  /** For `--help`, where the description would not do for people. */
  help?: string;
  required?: boolean;
  values?: readonly string[];
  /** Takes several names: separated by commas, in an array, or in repeated flags. `run` gets the first form. */
  isList?: boolean;
  /** Takes an array of strings too, which `run` gets as it is. */
  takesArray?: boolean;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  default?: string | number | boolean;
  /** What to pass instead, when the value is only whitespace. */
  blankHint?: string;
}

export type Params = Record<string, Param>;

type ValueOf<P extends Param> = P extends { values: readonly (infer Value)[] }
  ? Value
  : P extends { takesArray: true }
    ? string | string[]
    : { string: string; integer: number; number: number; boolean: boolean }[P["type"]];

export type ArgsOf<P extends Params> = {
  [Name in keyof P]: P[Name] extends { required: true } | { default: unknown }
    ? ValueOf<P[Name]>
    : ValueOf<P[Name]> | undefined;
};

const TYPE_MESSAGES = {
  string: "文字列で指定してください",
  integer: "整数で指定してください",
  number: "数値で指定してください",
  boolean: "true か false で指定してください",
};
const LIST_TOOLS = [{ action: "list_tools", reason: "引数の名前と型を inputSchema で確かめられます" }];

export function jsonSchemaOf(params: Params): { type: "object"; [keyword: string]: unknown } {
  const properties = Object.entries(params).map(([name, param]) => {
    const { type, required, values, isList, takesArray, blankHint: _blankHint, help: _help, ...rest } = param;
    const types = isList || takesArray ? { anyOf: [{ type }, { type: "array", items: { type } }] } : { type };
    return [
      name,
      { ...types, ...rest, enum: values, minLength: required && type === "string" && !values ? 1 : undefined },
    ];
  });
  const required = Object.keys(params).filter((name) => params[name]?.required);
  return { type: "object", properties: Object.fromEntries(properties), required, additionalProperties: false };
}

/** The arguments with defaults filled in. Nothing is clamped or coerced. */
export function validate<P extends Params>(params: P, input: Record<string, unknown>): ArgsOf<P> {
  const args: Record<string, unknown> = {};
  const issues: { path: string; message: string }[] = [];
  for (const path in params) {
    const param = params[path] as Param;
    const given = input[path];
    const isNames =
      (param.isList || param.takesArray) && Array.isArray(given) && given.every((item) => typeof item === "string");
    const value = isNames ? given.join() : given;
    const message = violation(param, value);
    if (message) issues.push({ path, message });
    args[path] = (param.takesArray ? given : value) ?? param.default;
  }
  for (const path in input)
    if (!Object.hasOwn(params, path)) issues.push({ path, message: "inputSchema に無い引数です" });
  if (issues.length > 0) {
    throw new NtaError(
      "INVALID_ARGUMENT",
      `引数が正しくありません（${issues.map(({ path, message }) => `${argumentName(path)}: ${message}`).join("、")}）`,
      {
        hint: worded({
          programs: "tools/list の inputSchema（シェルでは --help）で、引数の名前・型・範囲を確かめてください。",
          people: "使い方は、コマンドに --help を付けると表示されます。",
        }),
        next_actions: LIST_TOOLS,
        detail: { issues },
      },
    );
  }
  for (const path in params) {
    const { required, blankHint } = params[path] as Param;
    if (!required || String(args[path]).trim() !== "") continue;
    throw new NtaError("INVALID_ARGUMENT", `${argumentName(path)} が空です`, {
      hint: blankHint ?? `${argumentName(path)} に値を渡してください。`,
      next_actions: LIST_TOOLS,
      detail: { issues: [{ path, message: "空白だけは指定できません" }] },
    });
  }
  return args as ArgsOf<P>;
}

function violation(param: Param, value: unknown): string | undefined {
  const {
    type,
    required,
    values,
    minimum = Number.NEGATIVE_INFINITY,
    maximum = Number.POSITIVE_INFINITY,
    maxLength = LIMITS.argumentCharacters,
  } = param;
  if (value === undefined)
    return required ? worded({ programs: "必須の引数です", people: "指定してください" }) : undefined;
  if (type === "integer" ? !Number.isInteger(value) : typeof value !== type) return TYPE_MESSAGES[type];
  if (typeof value === "number") {
    if (value < minimum) return `${minimum} 以上で指定してください`;
    return value > maximum ? `${maximum} 以下で指定してください` : undefined;
  }
  if (typeof value !== "string") return undefined;
  if (values) return values.includes(value) ? undefined : oneOf(values);
  if (required && value === "") return "空文字は指定できません";
  return value.length > maxLength ? `${maxLength} 文字以下で指定してください` : undefined;
}
