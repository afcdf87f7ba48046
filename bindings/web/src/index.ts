export { Agent, type AgentOptions } from "./agent.js";
export { setBackground, type BackgroundOptions } from "./background.js";
export { Journal } from "./journal.js";
export { Policy, type PolicyOptions } from "./policy.js";
export { Refusal, type ErrorCode } from "./refusal.js";
export { init } from "./runtime.js";
export type * from "./types.js";
