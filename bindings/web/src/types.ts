// A schema, and the types of the situations and actions that follow from it.

export type Bytes = ArrayBuffer | ArrayBufferView;
type Categories = readonly string[] | readonly number[];

/** A kind that needs no other key may be given by its name alone. */
type OrName<T extends { kind: string }> = T | T["kind"];

/** Something that each entity of a list has. */
export type Field =
  | OrName<{ kind: "number" | "angle" | "degrees" | "flag"; optional?: boolean }>
  /** A position is a vector that actions may be relative to. The size is 2 or 3; by default 2. */
  | OrName<{ kind: "vector" | "position"; size?: number; optional?: boolean }>
  | { kind: "array"; size: number; optional?: boolean }
  | { kind: "category"; categories: Categories; optional?: boolean };

/** Something that a character knows. */
export type Sensor =
  | Field
  /** Any count of things, in any order. The learner tells the `nearest` few apart; by default 4. */
  | { kind: "entities"; fields: Readonly<Record<string, Field>>; nearest?: number; optional?: boolean };

interface ActuatorKeys<Rest> {
  /** A flag sensor. While that is false, the actuator rests. */
  availableWhen?: string;
  /** The position sensor that a vector moves. It is then learned through roll-outs. */
  moves?: string;
  /** The value that means doing nothing. By default it is zero, the first category, or none. */
  rest?: Rest;
  /** Numbers this close count as the same action. By default the learner picks it. */
  tolerance?: number;
}

/** Something that a character controls. */
export type Actuator =
  | OrName<{ kind: "button" } & ActuatorKeys<boolean>>
  | OrName<{ kind: "number" | "angle" | "degrees" } & ActuatorKeys<number>>
  | OrName<{ kind: "vector" | "point"; size?: number } & ActuatorKeys<readonly number[] | null>>
  | ({ kind: "category"; categories: Categories } & ActuatorKeys<string | number>)
  /** One entity of the `list`, by its index. */
  | ({ kind: "target"; list: string } & ActuatorKeys<number | null>);

/** A reflection under which the teacher would behave the same. */
export interface Mirror {
  /** The component of vectors that flips: 0 is x. By default it is 1, which is y. */
  axis?: number;
  /** Where the mirror stands on that axis. */
  about?: number;
  /** Others that change sign, such as "spin" or "rivals.bearing". */
  negate?: readonly string[];
  /** Pairs that trade places, such as ["turn.left", "turn.right"]. */
  swap?: readonly (readonly [string, string])[];
}

export interface Schema {
  sensors: Readonly<Record<string, Sensor>>;
  actuators: Readonly<Record<string, Actuator>>;
  /** The position sensor that is the character's own. */
  origin?: string;
  /** Flags and categories to divide situations by first, the broadest first. */
  zoom?: readonly string[];
  mirror?: Mirror;
}

/** An array, a typed array, or an object such as an engine's own vector. */
export type Vector = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

type Kinded<K extends string> = K | { kind: K };

/** The value of a sensor or an actuator, where `V` is how a vector is written. */
type Value<T, V> = T extends { categories: readonly (infer Category)[] }
  ? Category
  : T extends { fields: infer Fields }
    ? readonly Readings<Fields>[]
    : T extends Kinded<"flag" | "button">
      ? boolean
      : T extends Kinded<"vector" | "position" | "array">
        ? V
        : T extends Kinded<"point">
          ? V | null
          : T extends Kinded<"target">
            ? number | null
            : number;

type IsOptional<T> = T extends { optional?: infer Flag } ? (true extends Flag ? ("optional" extends keyof T ? true : never) : never) : never;

type Readings<T> = {
  readonly [K in keyof T as true extends IsOptional<T[K]> ? never : K]: Value<T[K], Vector>;
} & {
  readonly [K in keyof T as true extends IsOptional<T[K]> ? K : never]?: Value<T[K], Vector> | null;
};

/** What a character senses on one tick. An optional sensor may be null, or left out. */
export type Situation<S extends Schema = Schema> = Readings<S["sensors"]>;

/** What the policy does. A point or a target is null if there is none. */
export type Action<S extends Schema = Schema> = {
  -readonly [K in keyof S["actuators"]]: Value<S["actuators"][K], number[]>;
};

/** What the teacher does. An actuator that is left out is at rest. */
export type Demonstration<S extends Schema = Schema> = {
  readonly [K in keyof S["actuators"]]?: Value<S["actuators"][K], Vector>;
};

export interface Decision<S extends Schema = Schema> {
  action: Action<S>;
  /** The chance, from 0 to 1, that the teacher would have done the same. */
  quality: number;
}

/** How one actuator was decided. */
export interface Reason<T> {
  /** In words. */
  reason: string;
  quality: number;
  zoomLevel: number;
  /** Those that mattered, most first. */
  sensors: { sensor: string; share: number }[];
  /** The candidates, with their shares of the votes, and what each is aimed relative to. */
  alternatives: { value: T; share: number; anchor: string | null; chosen: boolean }[];
  /** Where the teacher was in a situation like this one. The time is in seconds. */
  moments: { recording: string; episode: string; time: number }[];
}

export interface Explanation<S extends Schema = Schema> {
  quality: number;
  /** One whose value the teaching never came near. */
  unfamiliarSensor: string | null;
  actuators: { [K in keyof Action<S>]: Reason<Action<S>[K]> };
}
