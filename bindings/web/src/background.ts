// Refits. The Worker learns a copy of the policy, and the policy then takes the copy's fit, with whatever it
// was taught meanwhile.
import { checkKeys, rules } from "./checks.js";
import { inTurn, run } from "./jobs.js";
import type { Agent, Policy } from "./native.js";
import { orThrow } from "./refusal.js";
import { free } from "./runtime.js";

export interface BackgroundOptions {
  /** The share of one core that refits take on average; 0.1. */
  share?: number;
  /** A refit learns from at most this many samples, or as many as the fit that it replaces; 7,000. */
  maxSamples?: number;
  /** No refit begins. Fresh samples still count. */
  paused?: boolean;
}

let options: BackgroundOptions = {};
let turns: Promise<void> = Promise.resolve();
let last = { began: 0, took: 0 };

/** Sets how all policies refit while they are taught. What is left out goes back to its default. */
export function setBackground(given: BackgroundOptions = {}): void {
  checkKeys("the options", given, { share: rules.share, maxSamples: rules.count, paused: rules.boolean });
  options = { ...given };
}

/** @internal Learns from all the samples if `mostSamples` is 0. False if another fit came first. */
export async function refit(policy: Policy, mostSamples: number): Promise<boolean> {
  const begun = policy.beginRefit();
  try {
    return orThrow(policy.adopt(begun, await run("refitted", policy.toBytes(), mostSamples)));
  } finally {
    policy.dropRequest();
    free(begun);
  }
}

/** In short naps, since the share may change. They do not keep Node from ending. */
async function rest(): Promise<void> {
  do {
    await new Promise((wake) => setTimeout(wake, 50).unref?.());
  } while (performance.now() < last.began + last.took / (options.share ?? 0.1));
}

async function refitIfStillDue(policy: Policy): Promise<void> {
  if (options.paused || !policy.refitIsDue()) return;
  const began = performance.now();
  await refit(policy, options.maxSamples ?? 7000).finally(() => (last = { began, took: performance.now() - began }));
}

/** @internal Call it after each of the agent's ticks. */
export function keepFitFresh(agent: Agent): void {
  const policy = options.paused ? null : agent.claimRefit();
  if (!policy) return;
  turns = turns
    .then(rest)
    .then(() => inTurn(() => refitIfStillDue(policy), { background: true }))
    .catch((failure: Error) => console.warn(`Understudy could not refit a policy: ${failure.message}`))
    .finally(() => {
      policy.releaseRefit();
      free(policy);
    });
}
