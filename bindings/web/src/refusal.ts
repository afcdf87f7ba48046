/** @internal In the order of the C interface, which counts from 1. */
export const codes: readonly ErrorCode[] = [
  "invalid",
  "bad_situation",
  "bad_action",
  "other_schema",
  "file",
  "damaged",
  "too_new",
  "would_replace",
  "in_use",
  "limit",
  "stale_handle",
  "system",
];

export type ErrorCode =
  | "invalid"
  | "bad_situation"
  | "bad_action"
  | "other_schema"
  | "file"
  | "damaged"
  | "too_new"
  | "would_replace"
  | "in_use"
  | "limit"
  | "stale_handle"
  | "system";

/** What every call throws when it fails. Nothing that was taught is lost, and the game can go on. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal */
export function orThrow<T>(answer: T | Refusal): T {
  if (answer instanceof Refusal) throw answer;
  return answer;
}
