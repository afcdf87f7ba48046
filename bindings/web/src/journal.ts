import { bytesOf } from "./checks.js";
import type * as native from "./native.js";
import { checkPolicy, type Policy } from "./policy.js";
import { orThrow } from "./refusal.js";
import { alive, free } from "./runtime.js";
import type { Bytes, Schema } from "./types.js";

/** A recording of every sample, marked with who drove. It is kept in memory, so store its bytes now and then. */
export class Journal<S extends Schema = Schema> {
  readonly #handle: native.Journal;

  /** Starts one with the policy's schema, or goes on from the bytes of an earlier one. */
  constructor(policy: Policy<S>, earlier: Bytes = new Uint8Array()) {
    checkPolicy(policy);
    this.#handle = orThrow(policy.handle.openJournal(bytesOf("the earlier journal", earlier)));
  }

  /** @internal */
  get handle(): native.Journal {
    return alive(this.#handle, "journal");
  }

  /** The journal file so far, which `Policy.learn`, the command line and the viewer read. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return orThrow(this.handle.toBytes());
  }

  /** Frees its memory once no agent records to it, without waiting for the garbage collector. */
  dispose(): void {
    free(this.#handle);
  }
}
