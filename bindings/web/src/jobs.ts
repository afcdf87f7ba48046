// Runs what takes seconds in a Worker, one job at a time.
import type { Worker as NodeWorker } from "node:worker_threads";
import type { Answer, Jobs } from "./native.js";
import { orThrow, Refusal, type ErrorCode } from "./refusal.js";
import { runtime } from "./runtime.js";

export interface Request<J extends keyof Jobs = keyof Jobs> {
  module: WebAssembly.Module;
  job: J;
  values: Parameters<Jobs[J]>;
}

export type Reply = Uint8Array | { code: ErrorCode; message: string };

let worker: Worker | NodeWorker | undefined;
let unavailable = false;
let queue: Promise<unknown> = Promise.resolve();
let awaited = 0;

export function perform({ job, values }: Request): Answer<Uint8Array> {
  const { native } = runtime();
  try {
    return (native[job] as (...given: unknown[]) => Answer<Uint8Array>)(...values);
  } finally {
    native.runJobs();
  }
}

function startWorker(): Worker | NodeWorker {
  const sibling = import.meta.url.replace(/[^/]*$/, "worker.js");
  if (typeof Worker === "undefined")
    return new (process.getBuiltinModule("node:worker_threads").Worker)(new URL(sibling), { execArgv: [] });
  try {
    // Bundlers look for exactly this form.
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  } catch {
    // A Worker must come from the page's own origin, but may import from another.
    const script = new Blob([`import ${JSON.stringify(sibling)};`], { type: "text/javascript" });
    return new Worker(URL.createObjectURL(script), { type: "module" });
  }
}

/** Node should wait for a job that the program awaits, and not for one in the background. */
function holdProcess(): void {
  if (worker && "ref" in worker) worker[awaited > 0 ? "ref" : "unref"]();
}

function ask(request: Request): Promise<Reply> {
  return new Promise((resolve, reject) => {
    worker ??= startWorker();
    if ("ref" in worker) {
      worker.removeAllListeners("error").once("message", resolve).on("error", reject);
    } else {
      worker.onmessage = (event: MessageEvent<Reply>) => resolve(event.data);
      worker.onerror = reject;
    }
    worker.postMessage(request);
    holdProcess();
  });
}

function dismiss(): void {
  void worker?.terminate();
  worker = undefined;
}

/** Call it only from a turn. */
export async function run<J extends keyof Jobs>(job: J, ...values: Parameters<Jobs[J]>): Promise<Uint8Array> {
  const request = { module: runtime().module, job, values };
  const reply = unavailable ? undefined : await ask(request).catch(() => undefined);
  if (reply instanceof Uint8Array) return reply;
  if (reply) {
    if (reply.code === "system") dismiss(); // It may have run out of memory.
    throw new Refusal(reply.code, reply.message);
  }
  if (!unavailable) console.warn("Understudy cannot start its worker.js, so learning will hold up this thread");
  unavailable = true;
  dismiss();
  return orThrow(perform(request));
}

/** Does the work after all that was asked for earlier. */
export function inTurn<T>(work: () => Promise<T>, { background = false } = {}): Promise<T> {
  const count = (change: number) => {
    if (!background) awaited += change;
    holdProcess();
  };
  count(1);
  const done = queue.then(work).finally(() => count(-1));
  queue = done.catch(() => undefined);
  return done;
}
