using System;
using System.Collections.Generic;
using System.Linq;

namespace Understudy {

internal enum Kind { Number, Category, Vector, Flag, Array, Entities, Button, Point, Target, Position, Angle, Degrees, Movement }

public sealed class Sensor {
  readonly string name;
  readonly Kind kind;
  uint size, nearest;
  string[] categories = {};
  Sensor[] fields = {};
  bool optional;

  Sensor(string name, Kind kind) {
    this.name = name;
    this.kind = kind;
  }

  public static Sensor Number(string name) => new Sensor(name, Kind.Number);
  /// <summary>In radians.</summary>
  public static Sensor Angle(string name) => new Sensor(name, Kind.Angle);
  public static Sensor Degrees(string name) => new Sensor(name, Kind.Degrees);
  public static Sensor Flag(string name) => new Sensor(name, Kind.Flag);
  public static Sensor Category(string name, params string[] categories) => new Sensor(name, Kind.Category) { categories = categories };
  public static Sensor Vector(string name, uint size = 2) => new Sensor(name, Kind.Vector) { size = size };
  /// <summary>A vector that is an anchor, which actions may be relative to.</summary>
  public static Sensor Position(string name, uint size = 2) => new Sensor(name, Kind.Position) { size = size };
  public static Sensor Array(string name, uint size) => new Sensor(name, Kind.Array) { size = size };
  public static Sensor Entities(string name, Sensor[] fields, uint nearest = 4) => new Sensor(name, Kind.Entities) { fields = fields, nearest = nearest };

  public Sensor MadeOptional() {
    optional = true;
    return this;
  }

  internal IEnumerable<Native.Sensor> Declare(Pins pins, string list = null) => new[] {
    new Native.Sensor {
      Name = pins.Text(name), Kind = kind, Size = size, Categories = pins.Names(categories),
      FieldOf = pins.Text(list), Nearest = nearest, Optional = optional ? 1 : 0,
    },
  }.Concat(fields.SelectMany(field => field.Declare(pins, name)));
}

public sealed class Actuator {
  readonly string name;
  readonly Kind kind;
  uint size;
  string[] categories = {};
  string list, when;
  float tolerance;

  Actuator(string name, Kind kind) {
    this.name = name;
    this.kind = kind;
  }

  public static Actuator Button(string name) => new Actuator(name, Kind.Button);
  /// <summary>The first category is its rest value.</summary>
  public static Actuator Category(string name, params string[] categories) => new Actuator(name, Kind.Category) { categories = categories };
  public static Actuator Number(string name) => new Actuator(name, Kind.Number);
  /// <summary>In radians.</summary>
  public static Actuator Angle(string name) => new Actuator(name, Kind.Angle);
  public static Actuator Degrees(string name) => new Actuator(name, Kind.Degrees);
  public static Actuator Vector(string name, uint size = 2) => new Actuator(name, Kind.Vector) { size = size };
  /// <summary>A vector that moves the schema's origin, and is learned through roll-outs.</summary>
  public static Actuator Movement(string name, uint size = 2) => new Actuator(name, Kind.Movement) { size = size };
  /// <summary>A position. NaN aims nowhere.</summary>
  public static Actuator Point(string name, uint size = 2) => new Actuator(name, Kind.Point) { size = size };
  /// <summary>A row of an entity list. -1 is none.</summary>
  public static Actuator Target(string name, string list) => new Actuator(name, Kind.Target) { list = list };

  /// <summary>It rests while this flag sensor is off.</summary>
  public Actuator When(string flag) {
    when = flag;
    return this;
  }

  /// <summary>Values this close count as the same.</summary>
  public Actuator Within(float distance) {
    tolerance = distance;
    return this;
  }

  internal Native.Actuator Declare(Pins pins) => new Native.Actuator {
    Name = pins.Text(name), Kind = kind, Size = size, Categories = pins.Names(categories),
    List = pins.Text(list), When = pins.Text(when), Tolerance = tolerance,
  };
}

/// <summary>A reflection under which the teacher would behave the same.</summary>
public sealed class Mirror {
  /// <summary>The component of vectors that flips: 0 is x.</summary>
  public uint Axis;
  public float About;
  public readonly List<string> Negate = new List<string>();
  /// <summary>What trades places: ["turn.left"] = "turn.right".</summary>
  public readonly Dictionary<string, string> Swap = new Dictionary<string, string>();

  internal Native.Mirror Declare(Pins pins) => new Native.Mirror {
    Axis = Axis, About = About, Negate = pins.Names(Negate),
    Swap = pins.Names(Swap.SelectMany(pair => new[] { pair.Key, pair.Value })),
  };
}

public sealed class Schema {
  public readonly List<Sensor> Sensors = new List<Sensor>();
  public readonly List<Actuator> Actuators = new List<Actuator>();
  /// <summary>The position sensor that is the agent's own.</summary>
  public string Origin;
  public readonly List<string> Zoom = new List<string>();
  public Mirror Mirror;
  /// <summary>Past this many the most redundant are dropped. 0 keeps them all.</summary>
  public ulong MaxSamples;

  internal Native.Schema Declare(Pins pins) {
    Native.Sensor[] sensors = Sensors.SelectMany(sensor => sensor.Declare(pins)).ToArray();
    return new Native.Schema {
      Sensors = pins.Array(sensors), SensorCount = (IntPtr)sensors.Length,
      Actuators = pins.Array(Actuators.Select(actuator => actuator.Declare(pins)).ToArray()),
      ActuatorCount = (IntPtr)Actuators.Count,
      Origin = pins.Text(Origin), Zoom = pins.Names(Zoom), MaxSamples = MaxSamples,
      Mirror = Mirror == null ? IntPtr.Zero : pins.Array(Mirror.Declare(pins)),
    };
  }
}

}
