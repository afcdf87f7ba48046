import { keepFitFresh } from "./background.js";
import { bytesOf, check, checkKeys, rules, type Rule } from "./checks.js";
import { Journal } from "./journal.js";
import type * as native from "./native.js";
import { checkPolicy, finishLearning, type Policy } from "./policy.js";
import { orThrow } from "./refusal.js";
import { alive, free, runtime } from "./runtime.js";
import type { Action, Bytes, Decision, Demonstration, Explanation, Schema, Situation } from "./types.js";
import { actionOf, actionRow, read, situationRow } from "./values.js";

export interface AgentOptions<S extends Schema = Schema> {
  /** Given this, the agent keeps its teacher's timing at any rate. Without it, ticks are recorded as 1/60 s. */
  tickSeconds?: number;
  /** Between decisions the last one is held; 1. */
  ticksPerDecision?: number;
  /** Seeds its choices where the teacher varied; 0. */
  seed?: number | bigint;
  /** Even where the teacher varied, do what he did most. */
  likeliest?: boolean;
  /** The quality under which it wants a demonstration; 0.5. */
  askBelow?: number;
  /** Gets every sample. */
  journal?: Journal<S>;
  /** For lockstep games: a new fit arrives exactly this many ticks after it began. It holds up this thread. */
  deterministicTicks?: number;
}

const optionKeys: Record<keyof AgentOptions, Rule> = {
  tickSeconds: rules.positive,
  ticksPerDecision: rules.count,
  seed: rules.seed,
  likeliest: rules.boolean,
  askBelow: rules.number,
  journal: ["a Journal", (given) => given instanceof Journal],
  deterministicTicks: rules.count,
};

/** One character. On each tick call one of `watch`, `correct` and `act`; they may alternate freely. */
export class Agent<S extends Schema = Schema> {
  readonly policy: Policy<S>;
  readonly #handle: native.Agent;

  constructor(policy: Policy<S>, options: AgentOptions<S> = {}) {
    checkPolicy(policy);
    checkKeys("the options", options, optionKeys);
    const seed = BigInt.asUintN(64, BigInt(options.seed ?? 0));
    this.policy = policy;
    this.#handle = orThrow(policy.handle.createAgent(options.journal?.handle ?? null, { ...options, seed }));
  }

  get #agent(): native.Agent {
    return alive(this.#handle, "agent");
  }

  /** The teacher drove, and the policy learns from it. */
  watch(situation: Situation<S>, action: Demonstration<S>): void {
    this.#teach(situation, action, false);
  }

  /** The teacher took over. What he did outranks older teaching in this situation. */
  correct(situation: Situation<S>, action: Demonstration<S>): void {
    this.#teach(situation, action, true);
  }

  #teach(situation: Situation<S>, action: Demonstration<S>, correction: boolean): void {
    const { spec } = this.policy;
    orThrow(this.#agent.teach(situationRow(spec, situation), actionRow(spec, action), correction));
    keepFitFresh(this.#handle);
  }

  /** The policy drives. */
  act(situation: Situation<S>): Decision<S> {
    const { spec } = this.policy;
    const row = orThrow(this.#agent.act(situationRow(spec, situation)));
    const decision = { action: actionOf(spec, row) as Action<S>, quality: row[row.length - 1] };
    keepFitFresh(this.#handle);
    return decision;
  }

  /** Call when the character's run breaks: it scores, dies or is moved. */
  endEpisode(): void {
    orThrow(this.#agent.endEpisode());
  }

  /** Learns from every sample, in the Worker. A game need not wait for this, nor call it at all. */
  async finishLearning(): Promise<void> {
    await finishLearning(this.#agent.policy());
  }

  /** Whether its recent decisions were of low quality: the moment to ask the player to take over. */
  get wantsDemonstration(): boolean {
    return this.#agent.wantsDemonstration();
  }

  /** While it is false, `watch` and `correct` only record to the journal. */
  get learning(): boolean {
    return this.#agent.learning();
  }

  set learning(on: boolean) {
    check("learning", on, rules.boolean);
    this.#agent.setLearning(on);
  }

  /** From -1 to 1; 0 is exactly the clone. It may change on any tick. */
  get difficulty(): number {
    return this.#agent.difficulty();
  }

  set difficulty(difficulty: number) {
    check("the difficulty", difficulty, rules.number);
    orThrow(this.#agent.setDifficulty(difficulty));
  }

  /** Sets the difficulty that keeps a match close. A lead of `margin` gives -1, and trailing by as much 1. */
  adaptDifficulty(lead: number, margin = 1): void {
    check("the lead", lead, rules.number);
    check("the margin", margin, rules.positive);
    this.difficulty = runtime().native.adaptiveDifficulty(lead, margin);
  }

  /** What lies behind the last tick's decision, or if the teacher drove, behind the policy's likeliest action. */
  explain(): Explanation<S> {
    const { quality, unfamiliarSensor, parts } = orThrow(this.#agent.explain());
    const actuators = parts.map(({ actuator: name, alternatives, ...part }) => {
      const actuator = this.policy.spec.actuators.find((each) => each.name === name) as native.Channel;
      const typed = alternatives.map((other) => ({
        ...other,
        value: read(other.value, actuator, 0),
        anchor: other.anchor || null,
      }));
      return [name, { ...part, alternatives: typed }];
    });
    return { quality, unfamiliarSensor: unfamiliarSensor || null, actuators: Object.fromEntries(actuators) };
  }

  /** For rollback: its random numbers, recent past, difficulty and held decision. The policy is not in it. */
  saveState(): Uint8Array<ArrayBuffer> {
    return orThrow(this.#agent.saveState());
  }

  restoreState(state: Bytes): void {
    orThrow(this.#agent.restoreState(bytesOf("the state", state)));
  }

  /** Frees its memory without waiting for the garbage collector. */
  dispose(): void {
    free(this.#handle);
  }
}
