import { readFile } from "node:fs/promises";
import { checkAll } from "./checks.mjs";

console.log(`In Node:\n${await checkAll(readFile)}`);
