// Situations and actions, to and from the rows of numbers that the runtime takes. That checks their ranges.
import { isObject, shown } from "./checks.js";
import type { Channel, SensorSpec, Spec } from "./native.js";
import { Refusal, type ErrorCode } from "./refusal.js";

const axes = ["x", "y", "z"];

/** Appends the value, or else says what it should have been. */
function append(row: number[], { kind, size, categories }: Channel, value: unknown): string | undefined {
  if (value === null || value === undefined) {
    for (let at = 0; at < size; at++) row.push(kind === "target" ? -1 : NaN);
  } else if (kind === "category") {
    const index = typeof value === "object" ? -1 : categories.indexOf(String(value));
    if (index < 0) return `one of ${categories.join(", ")}`;
    row.push(index);
  } else if (kind === "flag" || kind === "button") {
    if (typeof value !== "boolean" && value !== 0 && value !== 1) return "true or false";
    row.push(Number(value));
  } else if (kind === "vector" || kind === "point" || kind === "array") {
    const parts = value as Record<string | number, unknown>;
    const named = parts.length === undefined;
    for (let at = 0; at < size; at++) {
      const part = parts[named ? axes[at] : at];
      if (typeof part !== "number" || !(named || parts.length === size)) return `${size} numbers`;
      row.push(part);
    }
  } else {
    if (typeof value !== "number") return kind === "target" ? "an index or null" : "a number";
    row.push(value);
  }
}

/** `place` is what comes before the channel's name in a message. */
export function write(row: number[], channel: Channel, value: unknown, code: ErrorCode, place: string): void {
  const wanted = append(row, channel, value);
  if (wanted) throw new Refusal(code, `${place}${channel.name}' must be ${wanted}, not ${shown(value)}`);
}

export function read(row: ArrayLike<number>, channel: Channel, at = channel.offset): unknown {
  const { kind, size, categories, numeric } = channel;
  const first = row[at];
  if (kind === "category") return numeric ? Number(categories[first]) : categories[first];
  if (kind === "button") return first !== 0;
  if (kind === "target") return first < 0 ? null : first;
  if (kind !== "vector" && kind !== "point") return first;
  if (Number.isNaN(first)) return null;
  const parts = [];
  for (let part = 0; part < size; part++) parts.push(row[at + part]);
  return parts;
}

/** A misspelt name would otherwise pass for a sensor with no reading, or an actuator at rest. */
function named(given: unknown, channels: Channel[], code: ErrorCode, role: string): Record<string, unknown> {
  if (!isObject(given)) throw new Refusal(code, `give the ${role}s by name in an object, not ${shown(given)}`);
  let at = 0;
  for (const name in given) {
    if (channels[at++]?.name !== name && !channels.some((channel) => channel.name === name))
      throw new Refusal(code, `${role} '${name}' is not in the schema`);
  }
  return given;
}

/** An entity may have other properties than the fields, so that a game can give its own objects. */
function writeEntities(row: number[], list: SensorSpec, entities: unknown[]): void {
  const place = `sensor '${list.name}.`;
  for (const entity of entities) {
    if (!isObject(entity))
      throw new Refusal("bad_situation", `each of sensor '${list.name}' must be an object, not ${shown(entity)}`);
    for (const field of list.fields) write(row, field, entity[field.name], "bad_situation", place);
  }
}

export function situationRow({ sensors }: Spec, situation: unknown): number[] {
  const given = named(situation, sensors, "bad_situation", "sensor");
  const row: number[] = [];
  const entityRows: number[] = [];
  for (const sensor of sensors) {
    const value = given[sensor.name];
    if (sensor.kind !== "entities") {
      write(row, sensor, value, "bad_situation", "sensor '");
      continue;
    }
    const entities = value ?? (sensor.optional ? [] : value);
    if (!Array.isArray(entities))
      throw new Refusal("bad_situation", `sensor '${sensor.name}' must be a list, not ${shown(value)}`);
    row.push(entities.length);
    writeEntities(entityRows, sensor, entities);
  }
  return row.concat(entityRows);
}

export function actionRow({ actuators }: Spec, action: unknown): number[] {
  const given = named(action, actuators, "bad_action", "actuator");
  const row: number[] = [];
  for (const actuator of actuators) {
    const value = given[actuator.name];
    if (value === undefined) row.push(...actuator.rest);
    else write(row, actuator, value, "bad_action", "actuator '");
  }
  return row;
}

export function actionOf({ actuators }: Spec, row: ArrayLike<number>): Record<string, unknown> {
  const action: Record<string, unknown> = {};
  for (const actuator of actuators) action[actuator.name] = read(row, actuator);
  return action;
}
