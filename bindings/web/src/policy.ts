import { refit } from "./background.js";
import { bytesOf, check, checkKeys, rules } from "./checks.js";
import { inTurn, run } from "./jobs.js";
import type * as native from "./native.js";
import { orThrow, Refusal } from "./refusal.js";
import { alive, free, runtime } from "./runtime.js";
import { schemaOf, specOf } from "./schema.js";
import type { Bytes, Schema } from "./types.js";

export interface PolicyOptions {
  /** Past this many samples, the most redundant are dropped for good. By default all are kept. */
  maxSamples?: number;
}

/** Stands in for a schema, to hand the constructor a policy that the runtime has already made. */
class Loaded {
  readonly handle: native.Policy;

  constructor(handle: native.Policy) {
    this.handle = handle;
  }
}

/** @internal Takes the handle over. */
export async function finishLearning(policy: native.Policy): Promise<void> {
  try {
    await inTurn(async () => {
      while (policy.sampleCount() > 0 && !(await refit(policy, 0)));
    });
  } finally {
    free(policy);
  }
}

/** What was learned from a teacher. Any number of agents may share one. */
export class Policy<const S extends Schema = Schema> {
  readonly #handle: native.Policy;
  /** @internal */
  readonly spec: native.Spec;

  /** A policy that has been taught nothing. */
  constructor(schema: S, options: PolicyOptions = {}) {
    checkKeys("the options", options, { maxSamples: rules.count });
    this.#handle =
      schema instanceof Loaded
        ? schema.handle
        : orThrow(runtime().native.createPolicy(specOf(schema), options.maxSamples ?? 0));
    this.spec = this.#handle.spec();
  }

  /** Loads a policy file from any platform. Given a schema, it refuses any other, and is typed by that. */
  static fromBytes<const S extends Schema = Schema>(bytes: Bytes, schema?: S): Policy<S> {
    const wanted = schema && specOf(schema);
    const handle = orThrow(runtime().native.loadPolicy(bytesOf("the policy", bytes)));
    const same = !wanted || handle.hasSchema(wanted);
    if (same === true) return new Policy(new Loaded(handle) as unknown as S);
    free(handle);
    orThrow(same);
    const advice = "load it without one, and then read its `schema` or call `conform`";
    throw new Refusal("other_schema", `the policy was learned with another schema; ${advice}`);
  }

  /** Learns from the bytes of journals, in the Worker. The schema is as in `fromBytes`. */
  static async learn<const S extends Schema = Schema>(journals: readonly Bytes[], schema?: S): Promise<Policy<S>> {
    check("the journals", journals, ["a list of one or more", (list) => Array.isArray(list) && list.length > 0]);
    const copies = journals.map((journal, index) => bytesOf(`journal ${index + 1}`, journal).slice());
    return Policy.fromBytes(await inTurn(() => run("learned", copies)), schema);
  }

  /** @internal */
  get handle(): native.Policy {
    return alive(this.#handle, "policy");
  }

  /** With every key written out. */
  get schema(): S {
    return schemaOf(structuredClone(this.spec)) as S;
  }

  get sampleCount(): number {
    return this.handle.sampleCount();
  }

  /** How many of the samples no refit has taken in yet. They count all the same. */
  get freshCount(): number {
    return this.handle.freshCount();
  }

  get isShipped(): boolean {
    return this.handle.isShipped();
  }

  /** The policy file, with all its teaching. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.handle.toBytes();
  }

  /** Learns from every sample, in the Worker. Its agents may go on meanwhile. */
  async finishLearning(): Promise<void> {
    await finishLearning(this.handle.clone());
  }

  /** A new policy with the model alone: it is small, holds no samples, and decides as the whole one does. */
  async ship(): Promise<Policy<S>> {
    const whole = this.toBytes();
    return Policy.fromBytes<S>(await inTurn(() => run("shipped", whole)));
  }

  /** A new policy with this one's teaching under a changed schema. A new sensor must be optional. */
  async conform<const T extends Schema>(schema: T): Promise<Policy<T>> {
    const [old, spec] = [this.toBytes(), specOf(schema)];
    return Policy.fromBytes<T>(await inTurn(() => run("conformed", old, spec)));
  }

  /** Frees its memory without waiting for the garbage collector. Its agents go on working. */
  dispose(): void {
    free(this.#handle);
  }
}

/** @internal */
export function checkPolicy(policy: unknown): void {
  check("the policy", policy, ["a Policy", (given) => given instanceof Policy]);
}
