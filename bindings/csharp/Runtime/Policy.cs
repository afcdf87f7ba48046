using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Understudy {

/// <summary>Stands for a sensor, so that a tick needs no look-up by name. It suits every policy of the same schema.</summary>
public struct SensorHandle {
  internal ulong Id;
}

/// <summary>The same for an actuator.</summary>
public struct ActuatorHandle {
  internal ulong Id;
}

/// <summary>What was learned. Any number of agents and threads may share one. Learning, loading and saving take
/// a while, so keep them off the game thread; they throw an UnderstudyException if they fail.</summary>
public sealed class Policy : Handle {
  Policy() {}

  /// <summary>One that has been taught nothing.</summary>
  public Policy(Schema schema) {
    using (var pins = new Pins()) {
      Native.Schema declared = schema.Declare(pins);
      Require(Native.us_policy_create(ref declared, out Id));
    }
  }

  public static Policy Learn(params string[] journals) {
    var policy = new Policy();
    using (var pins = new Pins()) {
      policy.Require(Native.us_policy_learn(journals.Select(pins.Text).ToArray(), (IntPtr)journals.Length, out policy.Id));
    }
    return policy;
  }

  public static Policy Load(string path) {
    var policy = new Policy();
    policy.Require(Native.us_policy_load(path, out policy.Id));
    return policy;
  }

  public static Policy FromBytes(byte[] bytes) {
    var policy = new Policy();
    policy.Require(Native.us_policy_from_bytes(bytes, (IntPtr)bytes.Length, out policy.Id));
    return policy;
  }

  /// <summary>A new policy with this one's teaching under a changed schema. Sensors are matched by name.</summary>
  public Policy Conform(Schema schema) {
    var policy = new Policy();
    using (var pins = new Pins()) {
      Native.Schema declared = schema.Declare(pins);
      Require(Native.us_policy_conform(Id, ref declared, out policy.Id));
    }
    return policy;
  }

  /// <summary>The model alone: small, with no samples or labels, and deciding as this policy does.</summary>
  public Policy Ship() {
    var policy = new Policy();
    Require(Native.us_policy_ship(Id, out policy.Id));
    return policy;
  }

  /// <summary>Refuses to replace a file of another kind, or a policy whose teaching would be lost.</summary>
  public void Save(string path) => Require(Native.us_policy_save(Id, path));

  /// <summary>Replaces whatever is there.</summary>
  public void SaveOver(string path) => Require(Native.us_policy_save_over(Id, path));

  public byte[] ToBytes() {
    Require(Native.us_policy_to_bytes(Id, out IntPtr native, out IntPtr size));
    try {
      var bytes = new byte[(long)size];
      Marshal.Copy(native, bytes, 0, bytes.Length);
      return bytes;
    } finally {
      Native.us_free(native);
    }
  }

  public long SampleCount {
    get {
      Require(Native.us_policy_sample_count(Id, out IntPtr count));
      return (long)count;
    }
  }

  public SensorHandle FindSensor(string name) {
    Require(Native.us_find_sensor(Id, name, out ulong id));
    return new SensorHandle { Id = id };
  }

  public ActuatorHandle FindActuator(string name) {
    Require(Native.us_find_actuator(Id, name, out ulong id));
    return new ActuatorHandle { Id = id };
  }

  internal override void Destroy() => Native.us_policy_destroy(Id);
}

}
