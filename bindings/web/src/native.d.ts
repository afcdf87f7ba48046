// What the WebAssembly module in ../native offers. A call that fails returns its Refusal.
import type { Refusal } from "./refusal.js";

export interface Channel {
  name: string;
  kind: string;
  size: number;
  categories: string[];
  numeric: boolean;
  offset: number;
}

export interface SensorSpec extends Channel {
  optional: boolean;
  anchor: boolean;
  fields: SensorSpec[];
  nearest: number;
}

export interface ActuatorSpec extends Channel {
  list: string;
  availableWhen: string;
  moves: string;
  tolerance: number;
  rest: number[];
}

export interface Spec {
  sensors: SensorSpec[];
  actuators: ActuatorSpec[];
  origin: string;
  zoom: string[];
  mirror?: { axis: number; about: number; negate: string[]; swap: { first: string; second: string }[] };
}

export interface Reasons {
  quality: number;
  unfamiliarSensor: string;
  parts: {
    actuator: string;
    reason: string;
    quality: number;
    zoomLevel: number;
    sensors: { sensor: string; share: number }[];
    alternatives: { value: number[]; share: number; anchor: string; chosen: boolean }[];
    moments: { recording: string; episode: string; time: number }[];
  }[];
}

export type Answer<T = undefined> = T | Refusal;
type Bytes = Uint8Array<ArrayBuffer>;

export interface Handle {
  clone(): this;
  delete(): void;
  isDeleted(): boolean;
}

export interface Policy extends Handle {
  spec(): Spec;
  hasSchema(spec: Spec): Answer<boolean>;
  toBytes(): Bytes;
  sampleCount(): number;
  freshCount(): number;
  isShipped(): boolean;
  openJournal(earlier: Uint8Array): Answer<Journal>;
  createAgent(journal: Journal | null, options: { seed: bigint }): Answer<Agent>;
  refitIsDue(): boolean;
  dropRequest(): void;
  releaseRefit(): void;
  beginRefit(): Handle;
  adopt(refit: Handle, refitted: Uint8Array): Answer<boolean>;
}

export interface Journal extends Handle {
  toBytes(): Answer<Bytes>;
}

export interface Agent extends Handle {
  teach(situation: number[], action: number[], correction: boolean): Answer;
  act(situation: number[]): Answer<Float32Array>;
  saveState(): Answer<Bytes>;
  restoreState(bytes: Uint8Array): Answer;
  claimRefit(): Policy | null;
  policy(): Policy;
  explain(): Answer<Reasons>;
  endEpisode(): Answer;
  wantsDemonstration(): boolean;
  difficulty(): number;
  setDifficulty(difficulty: number): Answer;
  learning(): boolean;
  setLearning(on: boolean): void;
}

/** Each takes seconds, and gives a policy's bytes. */
export interface Jobs {
  refitted(policy: Uint8Array, mostSamples: number): Answer<Bytes>;
  learned(journals: Uint8Array[]): Answer<Bytes>;
  shipped(policy: Uint8Array): Answer<Bytes>;
  conformed(policy: Uint8Array, spec: Spec): Answer<Bytes>;
}

export interface Native extends Jobs {
  createPolicy(spec: Spec, maxSamples: number): Answer<Policy>;
  loadPolicy(bytes: Uint8Array): Answer<Policy>;
  runJobs(): void;
  adaptiveDifficulty(lead: number, margin: number): number;
}

export default function instantiate(hooks: {
  refusal(code: number, message: string): Refusal;
  instantiateWasm(imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void): void;
}): Promise<Native>;
