// Loading the WebAssembly module, and holding its objects.
import instantiate, { type Handle, type Native } from "./native.js";
import { codes, Refusal } from "./refusal.js";

let loading: Promise<void> | undefined;
let loaded: { module: WebAssembly.Module; native: Native } | undefined;

/** Where `native.wasm` is, or its contents. */
export type Source = string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

async function download(place: string | URL): Promise<BufferSource> {
  // Node's own modules are asked for in this way so that bundlers do not look for them.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && String(place).startsWith("file:")) return files.readFile(new URL(place));
  if (files && !globalThis.location && !URL.canParse(place)) return files.readFile(place);
  const response = await fetch(place);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

async function load(source: Source): Promise<void> {
  const place = typeof source === "string" || source instanceof URL ? source : undefined;
  try {
    const module =
      source instanceof WebAssembly.Module
        ? source
        : await WebAssembly.compile(place ? await download(place) : (source as BufferSource));
    const native = await new Promise<Native>((resolve, reject) => {
      instantiate({
        refusal: (code, message) => new Refusal(codes[code - 1], message),
        instantiateWasm: (imports, ready) => void WebAssembly.instantiate(module, imports).then(ready, reject),
      }).then(resolve, reject);
    });
    loaded = { module, native };
  } catch (cause) {
    loading = undefined;
    const advice = "serve the package's native.wasm, and give its address to init()";
    throw new Refusal("file", `${place ?? "native.wasm"}: cannot load: ${(cause as Error).message}; ${advice}`);
  }
}

/** Loads the runtime. Await it once, before any other call. By default it is found beside this file. */
export function init(source: Source = new URL("./native.wasm", import.meta.url)): Promise<void> {
  return (loading ??= load(source));
}

/** @internal */
export function runtime(): { module: WebAssembly.Module; native: Native } {
  if (!loaded) throw new Refusal("invalid", "Understudy is not loaded yet; first call `await init()`");
  return loaded;
}

/** @internal */
export function alive<T extends Handle>(handle: T, what: string): T {
  if (handle.isDeleted()) throw new Refusal("stale_handle", `the ${what} has been disposed of`);
  return handle;
}

/** @internal */
export function free(handle: Handle): void {
  if (!handle.isDeleted()) handle.delete();
  runtime().native.runJobs();
}
