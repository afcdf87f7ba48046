// Keeps the viewer's home folder in IndexedDB. Each save is one transaction, so what is kept is always the folder as it
// was at one moment. Files are kept in pieces, so that a journal that grows costs only its end.
const pieceBytes = 1 << 16;
/** Journals reach their files twice a second, so with this a killed tab costs less than a second. */
const periodMilliseconds = 150;
const retryMilliseconds = 2000;

const outcome = (request) => new Promise((done, fail) => {
  request.onsuccess = request.oncomplete = () => done(request.result);
  request[request instanceof IDBTransaction ? "onabort" : "onerror"] = () => fail(request.error);
});

/** Every file and folder under a folder, by path, parents first. */
export function nodesUnder(FS, folder, found = new Map()) {
  for (const [name, node] of Object.entries(FS.lookupPath(folder).node.contents)) {
    found.set(`${folder}/${name}`, node);
    if (FS.isDir(node.mode)) nodesUnder(FS, `${folder}/${name}`, found);
  }
  return found;
}

export class Store {
  static home = "/home";
  #FS;
  #database;
  /** The node that each path had at the last save. */
  #kept;
  /** For each file that was written since then, the first byte that changed. */
  #written = new Map();
  #saving = Promise.resolve();

  /** `tell` hears after each save whether it worked. */
  static async open(FS, tell) {
    const opening = indexedDB.open("understudy", 1);
    opening.onupgradeneeded = () => ["entries", "pieces"].forEach((name) => opening.result.createObjectStore(name));
    const store = new Store(FS, await outcome(opening));
    await store.#load();
    store.#watch();
    const keepSaving = async () => {
      const kept = await store.save();
      tell(kept);
      setTimeout(keepSaving, kept ? periodMilliseconds : retryMilliseconds);
    };
    keepSaving();
    // A hidden tab's timers are slowed, and it may never wake.
    document.addEventListener("visibilitychange", () => store.save());
    return store;
  }

  constructor(FS, database) {
    this.#FS = FS;
    this.#database = database;
  }

  async #load() {
    const FS = this.#FS;
    const transaction = this.#database.transaction(["entries", "pieces"]);
    const [entries, pieces] = await Promise.all(["entries", "pieces"].map((name) => outcome(transaction.objectStore(name).getAll())));
    FS.rmdir("/home/web_user");
    for (const { path, isFolder } of entries) isFolder ? FS.mkdirTree(path) : FS.writeFile(path, "");
    for (const { path, bytes } of pieces) FS.writeFile(path, bytes, { flags: "a" });
    for (const { path, time } of entries) FS.utime(path, time, time);
    this.#kept = nodesUnder(FS, Store.home);
  }

  #watch() {
    const FS = this.#FS;
    const { write, doTruncate } = FS;
    FS.write = (stream, buffer, offset, length, position, ...rest) => {
      this.#changed(stream.node, Math.min(position ?? stream.position, stream.node.usedBytes));
      return write(stream, buffer, offset, length, position, ...rest);
    };
    FS.doTruncate = (stream, node, length) => {
      this.#changed(node, Math.min(length, node.usedBytes));
      return doTruncate(stream, node, length);
    };
  }

  #changed(node, from) {
    this.#written.set(node, Math.min(from, this.#written.get(node) ?? from));
  }

  /** Resolves to whether all is kept. */
  save() {
    return (this.#saving = this.#saving.then(() => this.#saveChanges()));
  }

  async #saveChanges() {
    const nodes = nodesUnder(this.#FS, Store.home);
    const written = this.#written;
    this.#written = new Map();
    const gone = [...this.#kept.keys()].filter((path) => !nodes.has(path));
    const changed = [...nodes].filter(([path, node]) => this.#kept.get(path) !== node || written.has(node));
    if (gone.length + changed.length === 0) return true;
    let transaction;
    try {
      transaction = this.#database.transaction(["entries", "pieces"], "readwrite", { durability: "strict" });
      for (const path of gone) {
        this.#forget(transaction, path, 0);
        transaction.objectStore("entries").delete(path);
      }
      for (const [path, node] of changed) this.#keep(transaction, path, node, this.#kept.get(path) === node ? written.get(node) : 0);
      await outcome(transaction);
      this.#kept = nodes;
      return true;
    } catch {
      // A failure of ours, such as lack of memory, would otherwise let half of the save through.
      if (transaction && !transaction.error) transaction.abort();
      for (const [node, from] of written) this.#changed(node, from);
      return false;
    }
  }

  #forget(transaction, path, fromPiece) {
    transaction.objectStore("pieces").delete(IDBKeyRange.bound([path, fromPiece], [path, Infinity]));
  }

  #keep(transaction, path, node, fromByte) {
    const first = Math.floor(fromByte / pieceBytes);
    this.#forget(transaction, path, first);
    transaction.objectStore("entries").put({ path, isFolder: this.#FS.isDir(node.mode), time: node.mtime }, path);
    for (let at = first * pieceBytes; at < node.usedBytes; at += pieceBytes) {
      const bytes = new Uint8Array(node.contents.subarray(at, Math.min(at + pieceBytes, node.usedBytes)));
      transaction.objectStore("pieces").put({ path, bytes }, [path, at / pieceBytes]);
    }
  }
}
