// Prints what Khronos's validator finds in a .glb file.
import { readFileSync } from "node:fs";
import { validateBytes } from "gltf-validator";

const { issues, info } = await validateBytes(new Uint8Array(readFileSync(process.argv[2])), { maxIssues: 0 });
console.log(JSON.stringify({ issues, info }));
