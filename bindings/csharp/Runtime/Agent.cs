using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Understudy {

public sealed class AgentOptions {
  /// <summary>Given this, the agent keeps its teacher's timing at any rate. At 0, a tick is recorded as 1/60 s.</summary>
  public double TickSeconds;
  /// <summary>Between decisions the last one is held.</summary>
  public uint TicksPerDecision = 1;
  public ulong Seed;
  /// <summary>Even where the teacher varied, do what he did most.</summary>
  public bool Likeliest;
  public Journal Journal;
  /// <summary>The quality under which it wants a demonstration.</summary>
  public float AskBelow = 0.5f;
  /// <summary>For lockstep games: a new fit arrives exactly this many ticks after it began.</summary>
  public uint DeterministicTicks;
}

public enum ReasonKind { Unfamiliar, Choice, ZoomLevel, Influence, Alternative, Moment }

/// <summary>understudy.h says what the text and the amount mean for each kind.</summary>
public sealed class Reason {
  public ReasonKind Kind;
  public string Actuator, Text;
  public double Amount;
}

/// <summary>One character. On each tick give every sensor, then call Watch, Correct or Act, which also reports
/// any mistake in them. None of that makes garbage. An agent belongs to one thread at a time.</summary>
public sealed class Agent : Handle {
  readonly float[] few = new float[3];
  readonly Dictionary<long, string> categories = new Dictionary<long, string>();

  public Agent(Policy policy, AgentOptions options = null) {
    options = options ?? new AgentOptions();
    var declared = new Native.AgentOptions {
      TickSeconds = options.TickSeconds, TicksPerDecision = options.TicksPerDecision, Seed = options.Seed,
      Likeliest = options.Likeliest ? 1 : 0, Journal = options.Journal?.Id ?? 0, AskBelow = options.AskBelow,
      DeterministicTicks = options.DeterministicTicks,
    };
    policy.Require(Native.us_agent_create(policy.Id, ref declared, out Id));
    GC.KeepAlive(options);
  }

  public void Sense(string sensor, bool flag) => Sense(sensor, flag ? 1 : 0);
  public void Sense(string sensor, float value) => Sense(sensor, Few(value), 1);
  public void Sense(string sensor, float x, float y) => Sense(sensor, Few(x, y), 2);
  public void Sense(string sensor, float x, float y, float z) => Sense(sensor, Few(x, y, z), 3);
  public void Sense(string sensor, float[] values) => Sense(sensor, values, values.Length);
  public void Sense(string sensor, string category) => StatusOf(Native.us_sense_category(Id, sensor, category));
  /// <summary>Adds one entity, with its fields' values in order.</summary>
  public void SenseEntity(string list, float[] row) => StatusOf(Native.us_sense_entity(Id, list, row, (IntPtr)row.Length));

  /// <summary>What the teacher does on this tick. Actuators that are not shown are at rest.</summary>
  public void Show(string actuator, bool down) => Show(actuator, down ? 1 : 0);
  public void Show(string actuator, float value) => Show(actuator, Few(value), 1);
  public void Show(string actuator, float x, float y) => Show(actuator, Few(x, y), 2);
  public void Show(string actuator, float x, float y, float z) => Show(actuator, Few(x, y, z), 3);
  public void Show(string actuator, float[] values) => Show(actuator, values, values.Length);
  public void Show(string actuator, string category) => StatusOf(Native.us_show_category(Id, actuator, category));

  // The same with no look-up by name. A category's value is its index.
  public void Sense(SensorHandle sensor, bool flag) => Sense(sensor, flag ? 1 : 0);
  public void Sense(SensorHandle sensor, float value) => Sense(sensor, Few(value), 1);
  public void Sense(SensorHandle sensor, float x, float y) => Sense(sensor, Few(x, y), 2);
  public void Sense(SensorHandle sensor, float x, float y, float z) => Sense(sensor, Few(x, y, z), 3);
  public void Sense(SensorHandle sensor, float[] values) => Sense(sensor, values, values.Length);
  public void SenseEntity(SensorHandle list, float[] row) => StatusOf(Native.us_sense_entity_at(Id, list.Id, row, (IntPtr)row.Length));
  public void Show(ActuatorHandle actuator, bool down) => Show(actuator, down ? 1 : 0);
  public void Show(ActuatorHandle actuator, float value) => Show(actuator, Few(value), 1);
  public void Show(ActuatorHandle actuator, float x, float y) => Show(actuator, Few(x, y), 2);
  public void Show(ActuatorHandle actuator, float x, float y, float z) => Show(actuator, Few(x, y, z), 3);
  public void Show(ActuatorHandle actuator, float[] values) => Show(actuator, values, values.Length);

  /// <summary>The teacher drove, and the policy learns from it at once.</summary>
  public Status Watch() => StatusOf(Native.us_watch(Id));
  /// <summary>The teacher took over. What he showed outranks older teaching in this situation.</summary>
  public Status Correct() => StatusOf(Native.us_correct(Id));

  /// <summary>The policy drives. A situation that is refused gets the rest action.</summary>
  public Status Act() {
    Status status = StatusOf(Native.us_act(Id, out float quality));
    Quality = quality;
    return status;
  }

  /// <summary>The chance that the teacher would have done as the policy last did.</summary>
  public float Quality { get; private set; }

  // The policy's last action. These throw for an actuator that the schema lacks.
  public bool Button(string actuator) => Number(actuator) != 0;
  public int Target(string actuator) => (int)Number(actuator);
  public void Values(string actuator, float[] into) => Require(Native.us_action(Id, actuator, into, (IntPtr)into.Length));

  public float Number(string actuator) {
    Require(Native.us_action(Id, actuator, few, (IntPtr)1));
    return few[0];
  }

  public bool Button(ActuatorHandle actuator) => Number(actuator) != 0;
  public int Target(ActuatorHandle actuator) => (int)Number(actuator);
  public int CategoryIndex(ActuatorHandle actuator) => (int)Number(actuator);
  public void Values(ActuatorHandle actuator, float[] into) => Require(Native.us_action_at(Id, actuator.Id, into, (IntPtr)into.Length));

  public float Number(ActuatorHandle actuator) {
    Require(Native.us_action_at(Id, actuator.Id, few, (IntPtr)1));
    return few[0];
  }

  /// <summary>Each category's name is made once, when it is first chosen.</summary>
  public string Category(string actuator) {
    Require(Native.us_action_category(Id, actuator, out IntPtr text));
    if (!categories.TryGetValue((long)text, out string name)) categories[(long)text] = name = Marshal.PtrToStringUTF8(text);
    GC.KeepAlive(this);
    return name;
  }

  /// <summary>What its side has just scored. Matches judge by it, tuning raises it, and it goes to the journal.</summary>
  public Status Reward(float amount) => StatusOf(Native.us_reward(Id, amount));
  /// <summary>One of the Game's further rewards.</summary>
  public Status Reward(string name, float amount) => StatusOf(Native.us_reward_named(Id, name, amount));

  /// <summary>Call when the character's run breaks: it scores, dies or is moved.</summary>
  public Status EndEpisode() => StatusOf(Native.us_end_episode(Id));
  /// <summary>Learns from every sample now, on all cores, which can take seconds.</summary>
  public Status FinishLearning() => StatusOf(Native.us_finish_learning(Id));
  /// <summary>Drops the refit in progress, without waiting. Its samples go into the next.</summary>
  public Status CancelLearning() => StatusOf(Native.us_cancel_learning(Id));
  /// <summary>While it is off, Watch and Correct only record to the journal.</summary>
  public Status SetLearning(bool on) => StatusOf(Native.us_set_learning(Id, on ? 1 : 0));

  /// <summary>From -1, slow and loose, to 1, quick and steady. At 0 it is exactly the clone.</summary>
  public Status SetDifficulty(float difficulty) => StatusOf(Native.us_set_difficulty(Id, difficulty));
  /// <summary>Keeps a match close: -1 when its side leads by the margin, and 1 when it trails by as much.</summary>
  public Status AdaptDifficulty(float lead, float margin = 1) => StatusOf(Native.us_adapt_difficulty(Id, lead, margin));

  /// <summary>Whether its recent decisions were of low quality.</summary>
  public bool WantsDemonstration => StatusOf(Native.us_wants_demonstration(Id, out int wants)).Ok && wants != 0;

  /// <summary>For rollback netcode: the size of the array that SaveState takes.</summary>
  public int StateSize {
    get {
      Require(Native.us_state_size(Id, out IntPtr size));
      return (int)size;
    }
  }

  public Status SaveState(byte[] into) => StatusOf(Native.us_save_state(Id, into, (IntPtr)into.Length));
  public Status RestoreState(byte[] from) => StatusOf(Native.us_restore_state(Id, from, (IntPtr)from.Length));

  /// <summary>What lies behind the likeliest action in the last tick's situation. Not for every frame.</summary>
  public List<Reason> Explain() {
    Require(Native.us_explain(Id, out IntPtr first, out IntPtr count));
    var reasons = new List<Reason>();
    for (int index = 0; index < (int)count; index++) {
      var reason = Marshal.PtrToStructure<Native.Reason>(first + index * Marshal.SizeOf<Native.Reason>());
      reasons.Add(new Reason {
        Kind = reason.Kind, Actuator = Marshal.PtrToStringUTF8(reason.Actuator),
        Text = Marshal.PtrToStringUTF8(reason.Text), Amount = reason.Amount,
      });
    }
    GC.KeepAlive(this);
    return reasons;
  }

  internal override void Destroy() => Native.us_agent_destroy(Id);

  void Sense(string sensor, float[] values, int count) => StatusOf(Native.us_sense(Id, sensor, values, (IntPtr)count));
  void Show(string actuator, float[] values, int count) => StatusOf(Native.us_show(Id, actuator, values, (IntPtr)count));
  void Sense(SensorHandle sensor, float[] values, int count) => StatusOf(Native.us_sense_at(Id, sensor.Id, values, (IntPtr)count));
  void Show(ActuatorHandle actuator, float[] values, int count) => StatusOf(Native.us_show_at(Id, actuator.Id, values, (IntPtr)count));

  float[] Few(float x, float y = 0, float z = 0) {
    few[0] = x;
    few[1] = y;
    few[2] = z;
    return few;
  }
}

}
