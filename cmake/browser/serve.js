// Serves a folder to this machine alone, as a plain file host would: node serve.js FOLDER PORT
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import sirv from "sirv";

const [folder, port] = process.argv.slice(2);
createServer(sirv(folder, { dev: true })).listen(Number(port), "localhost", () => {
  const address = `http://localhost:${port}/`;
  console.log(`Understudy is at ${address} until you press Ctrl+C.`);
  spawn("xdg-open", [address], { stdio: "ignore" }).on("error", () => console.log("Open that in a browser."));
});
