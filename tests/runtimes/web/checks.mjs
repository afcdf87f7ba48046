// What the npm package must do, in Node and in a browser. `read` gives the bytes of one of chase.c's files.
import { Agent, init, Journal, Policy, Refusal, setBackground } from "understudy";

function check(holds, what) {
  if (!holds) throw new Error(`it is not so that ${what}`);
}

async function refuses(work, code, words) {
  const failure = await Promise.try(work).then(() => null, (thrown) => thrown);
  check(failure instanceof Refusal && failure.code === code && failure.message.includes(words), `${failure} names ${words}`);
}

const floats = (text) => new Float32Array(Uint32Array.from(text.split(" "), (word) => parseInt(word, 16)).buffer);
const grounds = ["grass", "mud", "ice"];
const stances = ["upright", "crouch", "weave"];

/** How many of the native library's decisions it makes too, bit for bit. */
function replay(policy, difficulty, transcript) {
  const agent = new Agent(policy, { tickSeconds: 0.1, seed: 7 });
  agent.difficulty = difficulty;
  let same = 0;
  for (const [tick, line] of new TextDecoder().decode(transcript).trim().split("\n").entries()) {
    const [world, move] = line.split(":").map(floats);
    const [x, y, coinX, coinY, heading, stamina, armed, ground, count, ...rows] = world;
    const rivals = Array.from({ length: count }, (_, at) => ({ at: rows.slice(3 * at, 3 * at + 2), speed: rows[3 * at + 2] }));
    const situation = { me: [x, y], coin: [coinX, coinY], heading, stamina, armed: armed !== 0, ground: grounds[ground], rivals };
    const { action, quality } = agent.act(situation);
    const own = [...(action.run_to ?? [NaN, NaN]), action.effort, action.face, stances.indexOf(action.stance)];
    own.push(Number(action.shout), action.throw_at ?? -1, quality);
    same += own.every((value, at) => Object.is(value, move[at]));
    if ((tick + 1) % 200 === 0) agent.endEpisode();
  }
  return same;
}

const dodging = { sensors: { rock: "number" }, actuators: { dodge: { kind: "category", categories: ["left", "right"] } } };

async function teachLive() {
  setBackground({ share: 1 });
  const policy = new Policy(dodging);
  const journal = new Journal(policy);
  const agent = new Agent(policy, { journal });
  for (let tick = 0; tick < 600; tick++) agent.watch({ rock: (tick % 21) - 10 }, { dodge: tick % 21 > 10 ? "left" : "right" });
  for (let waited = 0; policy.freshCount > 0 && waited < 600; waited++) {
    agent.act({ rock: 1 });
    await new Promise((wake) => setTimeout(wake, 50));
  }
  check(policy.freshCount === 0 && policy.sampleCount === 600, "it refits in the background");
  const shipped = Policy.fromBytes((await policy.ship()).toBytes(), dodging);
  for (const each of [policy, shipped, await Policy.learn([journal.toBytes()])]) {
    const dodge = (rock) => new Agent(each).act({ rock }).action.dodge;
    check(dodge(7) === "left" && dodge(-7) === "right", "it dodges");
  }
  check(agent.explain().actuators.dodge.sensors[0].sensor === "rock", "it says why");
  await refuses(() => agent.act({ rock: NaN }), "bad_situation", "rock");
  await refuses(() => agent.watch({ rock: 1 }, { dodge: "up" }), "bad_action", "up");
  await refuses(() => Policy.fromBytes(policy.toBytes().slice(0, 99)), "damaged", "");
  agent.dispose();
  await refuses(() => agent.act({ rock: 1 }), "stale_handle", "agent");
}

export async function checkAll(read) {
  await init();
  const warnings = [];
  console.warn = (warning) => warnings.push(warning);
  const loaded = Policy.fromBytes(await read("own.policy"));
  const lines = [];
  for (const difficulty of [0, -0.5, 1]) {
    const same = replay(loaded, difficulty, await read(`decisions at ${difficulty}`));
    lines.push(`At ${difficulty}, ${same} decisions are the same`);
    check(same === 10000, lines.at(-1));
  }
  const learned = await Policy.learn([await read("own.journal")]);
  check(learned.sampleCount === loaded.sampleCount, "it learns from another platform's journal");
  await teachLive();
  check(warnings.length === 0, `it is quiet: ${warnings}`);
  return lines.join("\n");
}
