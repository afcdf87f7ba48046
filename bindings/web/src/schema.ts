// A schema as a game writes it, to and from the runtime's own. The runtime checks what it means.
import { check, checkKeys, isObject, rules, type Rule } from "./checks.js";
import type { ActuatorSpec, Channel, SensorSpec, Spec } from "./native.js";
import type { Actuator, Schema, Sensor } from "./types.js";
import { read, write } from "./values.js";

const scalars = ["number", "angle", "degrees", "category"];
const sensorKinds = [...scalars, "flag", "vector", "position", "array", "entities"];
const actuatorKinds = [...scalars, "button", "vector", "point", "target"];
const sized = ["vector", "position", "point", "array"];

const sensorKeys = { optional: rules.boolean, fields: rules.object, nearest: rules.count };
const actuatorKeys = {
  list: rules.name,
  availableWhen: rules.name,
  moves: rules.name,
  tolerance: rules.number,
  rest: rules.anything,
};
const schemaKeys = {
  sensors: rules.object,
  actuators: rules.object,
  origin: rules.name,
  zoom: rules.names,
  mirror: rules.object,
};
const mirrorKeys = { axis: rules.whole, about: rules.number, negate: rules.names, swap: rules.pairs };

/** All the keys that a sensor or actuator can have. */
interface Keys extends Partial<Omit<SensorSpec & ActuatorSpec, "categories" | "fields" | "rest">> {
  kind: string;
  categories?: readonly (string | number)[];
  fields?: Schema["sensors"];
  rest?: unknown;
}

function keysOf(place: string, declared: unknown, kinds: string[], keys: Record<string, Rule>): Keys {
  const given = isObject(declared) ? declared : { kind: declared };
  check(`${place}: kind`, given.kind, [`one of ${kinds.join(", ")}`, (kind) => kinds.includes(kind as string)]);
  checkKeys(place, given, { kind: rules.name, size: rules.count, categories: rules.categories, ...keys });
  if (given.kind === "array") check(`${place}: size`, given.size, rules.count);
  return given as unknown as Keys;
}

function channelOf(name: string, { kind, size, categories = [] }: Keys): Channel {
  return {
    name,
    kind: kind === "position" ? "vector" : kind,
    size: size ?? (sized.includes(kind) ? 2 : 1),
    categories: categories.map(String),
    numeric: typeof categories[0] === "number",
    offset: 0,
  };
}

function sensorsOf(sensors: Schema["sensors"], list = ""): SensorSpec[] {
  return Object.entries(sensors).map(([name, declared]) => {
    const keys = keysOf(`sensor '${list}${name}'`, declared, sensorKinds, sensorKeys);
    const { kind, optional = false, nearest = 4, fields = {} } = keys;
    const anchor = kind === "position";
    return { ...channelOf(name, keys), optional, anchor, nearest, fields: sensorsOf(fields, `${name}.`) };
  });
}

function actuatorOf([name, declared]: [string, Actuator]): ActuatorSpec {
  const keys = keysOf(`actuator '${name}'`, declared, actuatorKinds, actuatorKeys);
  const { list = "", availableWhen = "", moves = "", tolerance = 0 } = keys;
  const actuator: ActuatorSpec = { ...channelOf(name, keys), list, availableWhen, moves, tolerance, rest: [] };
  if (keys.rest !== undefined) write(actuator.rest, actuator, keys.rest, "invalid", "the rest of actuator '");
  return actuator;
}

export function specOf(schema: Schema): Spec {
  checkKeys("the schema", schema, schemaKeys);
  const { sensors = {}, actuators = {}, origin = "", zoom = [], mirror } = schema;
  const spec: Spec = {
    sensors: sensorsOf(sensors),
    actuators: Object.entries(actuators).map(actuatorOf),
    origin,
    zoom: [...zoom],
  };
  if (mirror === undefined) return spec;
  checkKeys("the mirror", mirror, mirrorKeys);
  const { axis = 1, about = 0, negate = [], swap = [] } = mirror;
  const pairs = swap.map(([first, second]) => ({ first, second }));
  return { ...spec, mirror: { axis, about, negate: [...negate], swap: pairs } };
}

function declaration({ kind, size, categories, numeric }: Channel): Keys {
  return {
    kind,
    ...(sized.includes(kind) && { size }),
    ...(kind === "category" && { categories: numeric ? categories.map(Number) : [...categories] }),
  };
}

function declaredSensors(sensors: SensorSpec[]): Schema["sensors"] {
  const declare = (sensor: SensorSpec) => ({
    ...declaration(sensor),
    ...(sensor.anchor && { kind: "position" }),
    ...(sensor.optional && { optional: true }),
    ...(sensor.kind === "entities" && { fields: declaredSensors(sensor.fields), nearest: sensor.nearest }),
  });
  return Object.fromEntries(sensors.map((sensor) => [sensor.name, declare(sensor) as Sensor]));
}

export function schemaOf({ sensors, actuators, origin, zoom, mirror }: Spec): Schema {
  const declare = (actuator: ActuatorSpec) => ({
    ...declaration(actuator),
    ...(actuator.list && { list: actuator.list }),
    ...(actuator.availableWhen && { availableWhen: actuator.availableWhen }),
    ...(actuator.moves && { moves: actuator.moves }),
    ...(actuator.tolerance > 0 && { tolerance: actuator.tolerance }),
    rest: read(actuator.rest, actuator, 0),
  });
  return {
    sensors: declaredSensors(sensors),
    actuators: Object.fromEntries(actuators.map((actuator) => [actuator.name, declare(actuator) as Actuator])),
    ...(origin && { origin }),
    ...(zoom.length > 0 && { zoom: [...zoom] }),
    ...(mirror && { mirror: { ...mirror, swap: mirror.swap.map(({ first, second }) => [first, second]) } }),
  };
}
