// Carries files between the device and the viewer's folders. Nothing that arrives replaces what is there.
import { unzipSync, zipSync } from "./fflate.js";
import { nodesUnder, Store } from "./store.js";

/** A tab has 2 GB in all, and a file is held both as it is and as it is read. */
const mostBytes = 500e6;
/** Tracking that is larger is there only until the tab closes, so that it cannot crowd the user's work out of the store. */
const mostKeptBytes = 50e6;
const playbook = `${Store.home}/Playbook`;
/** An empty file that tells a backup from any other archive. */
const backupMark = "understudy-backup";
const isOwn = (name) => /\.(policy|journal|(play|practice)\.json)$/i.test(name);

function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The files of a dropped file or folder, each with its path in the drop. */
async function filesOf(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))]];
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length > 0; )
    files.push(...(await Promise.all(batch.map(filesOf))).flat());
  return files;
}

export class Files {
  #FS;
  #tab;
  #picker = document.querySelector("#picker");

  constructor(FS, tab) {
    this.#FS = FS;
    this.#tab = tab;
    const named = (file) => [file.name, file];
    const take = (arriving) => arriving.then((files) => this.#take(files)).catch((error) => tab.report(error.message));
    this.#picker.onchange = () => take(Promise.resolve([...this.#picker.files].map(named))).then(() => (this.#picker.value = ""));
    ondragover = (event) => event.preventDefault();
    ondrop = (event) => {
      event.preventDefault();
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      const each = (item) => (item.webkitGetAsEntry() ? filesOf(item.webkitGetAsEntry()) : [named(item.getAsFile())]);
      take(Promise.all(items.map(each)).then((lists) => lists.flat()));
    };
  }

  pick() {
    this.#picker.click();
  }

  download(path) {
    save(path.split("/").at(-1), this.#FS.readFile(path));
  }

  backUp() {
    const files = { [backupMark]: new Uint8Array() };
    for (const [path, node] of nodesUnder(this.#FS, Store.home)) {
      if (this.#FS.isFile(node.mode)) files[path.slice(Store.home.length + 1)] = this.#FS.readFile(path);
    }
    save(`Understudy backup ${new Date().toLocaleDateString("sv")}.zip`, zipSync(files, { level: 1 }));
  }

  async #take(files) {
    const size = files.reduce((sum, [, file]) => sum + file.size, 0);
    if (size > mostBytes) {
      throw new Error(`${files[0][0]}: ${Math.round(size / 1e6)} MB is more than the ${mostBytes / 1e6} MB that a browser can open at once; use 'understudy view' on Linux`);
    }
    const [own, data] = [[], []];
    for (const [path, file] of files) {
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (/\.zip$/i.test(path)) this.#restore(path, bytes);
      else if (isOwn(path) && !path.includes("/")) own.push(this.#add(`${playbook}/${path}`, bytes));
      else data.push([path, bytes]);
    }
    // Only now, since a play may need a policy that came with it.
    for (const path of own) this.#tab.drop(path);
    if (data.length === 0) return;
    // Tracking comes as several files that belong together, so each drop has a folder.
    const name = data[0][0].replace(/[./].*/, "") || "files";
    const folder = this.#unused(`${size > mostKeptBytes ? "/tmp" : Store.home}/Opened/${name}`, (path) =>
      data.every(([inside, bytes]) => this.#holds(`${path}/${inside}`, bytes)));
    for (const [path, bytes] of data) this.#add(`${folder}/${path}`, bytes);
    const tops = new Set(data.map(([path]) => path.split("/")[0]));
    this.#tab.drop(tops.size === 1 ? `${folder}/${[...tops][0]}` : folder);
  }

  #restore(name, archive) {
    let files;
    let room = 2 * mostBytes;
    try {
      files = unzipSync(archive, { filter: ({ originalSize }) => (room -= originalSize) > 0 });
    } catch {
      throw new Error(`${name}: this archive is damaged`);
    }
    if (!(backupMark in files) || room <= 0) throw new Error(`${name}: this is not a backup of Understudy; unpack it, and open what is inside`);
    const paths = Object.keys(files).filter((path) => path !== backupMark && !path.endsWith("/") && !path.split("/").includes(".."));
    for (const path of paths) this.#add(`${Store.home}/${path}`, files[path]);
    this.#tab.restored(`Restored ${paths.length} files from ${name}. Where one differs from yours, both are kept.`);
  }

  #holds(path, bytes) {
    const { object } = this.#FS.analyzePath(path);
    return object?.usedBytes === bytes.length && this.#FS.readFile(path).every((byte, at) => byte === bytes[at]);
  }

  /** The path, or else the first numbered form of it that is free or will do as it is. */
  #unused(path, willDo) {
    let free = path;
    for (let number = 2; this.#FS.analyzePath(free).exists && !willDo(free); ++number)
      free = path.replace(/(\.[a-z]+\.json|\.[^./]+)?$/i, ` (${number})$1`);
    return free;
  }

  #add(wanted, bytes) {
    const path = this.#unused(wanted, (taken) => this.#holds(taken, bytes));
    this.#FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (!this.#FS.analyzePath(path).exists) this.#FS.writeFile(path, bytes, { canOwn: true });
    return path;
  }
}
