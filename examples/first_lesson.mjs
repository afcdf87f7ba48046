// Teaches an agent to dodge, then lets it play. It runs in Node and in a browser.
import { Agent, init, Policy } from "understudy";

await init();
const policy = new Policy({
  sensors: { rock: "vector" },
  actuators: { dodge: { kind: "category", categories: ["stay", "left", "right"] } },
});
const agent = new Agent(policy);

for (let tick = 0; tick < 600; tick++) {
  const [x, y] = [Math.random() * 10 - 5, Math.random() * 10];
  const dodge = y > 4 ? "stay" : x > 0 ? "left" : "right"; // Your player's input goes here.
  agent.watch({ rock: [x, y] }, { dodge });
}
await agent.finishLearning(); // A game need not wait for this.

const { action, quality } = agent.act({ rock: [2, 1] });
console.log(`dodge ${action.dodge}, quality ${quality.toFixed(2)}`);
