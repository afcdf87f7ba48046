// A schema gives situations and actions their types. This is compiled, and not run.
import { Agent, Policy } from "understudy";

const agent = new Agent(
  new Policy({
    sensors: { rock: "vector" },
    actuators: { dodge: { kind: "category", categories: ["left", "right"] }, jump: "button" },
  }),
);
export const chosen: { dodge: "left" | "right"; jump: boolean } = agent.act({ rock: [1, 2] }).action;
// @ts-expect-error A sensor is missing.
agent.act({});
// @ts-expect-error There is no such category.
agent.watch({ rock: [1, 2] }, { dodge: "up" });
