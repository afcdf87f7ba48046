// The Worker's script. It has a runtime of its own, and keeps nothing from one job to the next.
import { perform, type Reply, type Request } from "./jobs.js";
import { orThrow, Refusal } from "./refusal.js";
import { init } from "./runtime.js";

async function answer(request: Request): Promise<Reply> {
  try {
    await init(request.module);
    return orThrow(perform(request));
  } catch (failure) {
    if (failure instanceof Refusal) return { code: failure.code, message: failure.message };
    return { code: "system", message: `learning failed, perhaps for lack of memory: ${failure}` };
  }
}

if (typeof postMessage === "function") {
  onmessage = async (event: MessageEvent<Request>) => postMessage(await answer(event.data));
} else {
  const { parentPort } = process.getBuiltinModule("node:worker_threads");
  parentPort?.on("message", async (request: Request) => parentPort.postMessage(await answer(request)));
}
