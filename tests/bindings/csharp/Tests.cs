using System;
using System.Linq;
using System.Runtime.CompilerServices;
using Understudy;

static class Tests {
  static int failures;
  static readonly float[] Foe = new float[2];

  static void Check(bool holds, [CallerLineNumber] int line = 0) {
    if (holds) return;
    Console.WriteLine($"line {line} failed");
    failures++;
  }

  static bool Throws(Action work, string words) {
    try {
      work();
      return false;
    } catch (UnderstudyException refusal) {
      return refusal.Message.Contains(words);
    }
  }

  static Schema Duel() => new Schema {
    Sensors = {
      Sensor.Number("côté"), Sensor.Flag("armed"), Sensor.Number("wind").MadeOptional(),
      Sensor.Entities("foes", new[] { Sensor.Vector("offset") }),
    },
    Actuators = { Actuator.Category("turn", "none", "à gauche", "à droite"), Actuator.Target("aim", "foes").When("armed") },
    Mirror = new Mirror { Negate = { "côté" }, Swap = { ["turn.à gauche"] = "turn.à droite" } },
  };

  static void Sense(Agent agent, float side, int nearer) {
    agent.Sense("côté", side);
    agent.Sense("armed", true);
    for (int foe = 0; foe < 2; foe++) {
      Foe[1] = foe == nearer ? 1 : 6;
      agent.SenseEntity("foes", Foe);
    }
  }

  // It is shown only the right, so the left must come from the mirror.
  static Policy RecordAndLearn() {
    var random = new Random(1);
    using (var live = new Policy(Duel()))
    using (var journal = new Journal("leçon.journal", live))
    using (var agent = new Agent(live, new AgentOptions { Journal = journal })) {
      for (int tick = 0; tick < 400; tick++) {
        int side = random.Next(10), nearer = random.Next(2);
        Sense(agent, side, nearer);
        agent.Show("turn", side > 3 ? "à droite" : "none");
        agent.Show("aim", nearer);
        agent.Watch().ThrowIfFailed();
      }
      Check(live.SampleCount == 400);
    }
    using (var learned = Policy.Learn("leçon.journal")) learned.Save("leçon.policy");
    using (var loaded = Policy.Load("leçon.policy")) return Policy.FromBytes(loaded.ToBytes());
  }

  static bool Plays(Agent agent, byte[] state) {
    Sense(agent, -8, 1);
    return agent.SaveState(state).Ok && agent.Act().Ok && agent.Category("turn") == "à gauche" && agent.Target("aim") == 1 &&
           agent.Quality > 0.5f && !agent.WantsDemonstration && agent.RestoreState(state).Ok;
  }

  // docs/csharp.md shows this tick.
  static string Tick(Agent agent, bool playerIsDriving, float x, float y, string dodge) {
    Status status;
    agent.Sense("rock", x, y);
    if (playerIsDriving) {
      agent.Show("dodge", dodge);
      status = agent.Watch();
    } else {
      status = agent.Act();
      dodge = agent.Category("dodge");
    }
    status.ThrowIfFailed();
    return dodge;
  }

  static void TakeTurns() {
    var schema = new Schema { Sensors = { Sensor.Vector("rock") }, Actuators = { Actuator.Category("dodge", "stay", "left") } };
    using (var policy = new Policy(schema))
    using (var agent = new Agent(policy)) {
      for (int tick = 0; tick < 100; tick++) Tick(agent, true, tick % 10, 1, "left");
      agent.FinishLearning();
      Check(Tick(agent, false, 2, 1, "stay") == "left");
      using (var shipped = policy.Ship())
      using (var rival = new Agent(shipped))
        Check(shipped.SampleCount == 0 && Tick(rival, false, 2, 1, "stay") == "left");
    }
  }

  // He looks where he faces, which is always near half a turn.
  static void LearnAnAngle(Sensor facing, Actuator look, float turn) {
    var random = new Random(1);
    using (var policy = new Policy(new Schema { Sensors = { facing }, Actuators = { look } }))
    using (var agent = new Agent(policy)) {
      for (int tick = 0; tick < 300; tick++) {
        float angle = turn * (0.4f + 0.002f * random.Next(100));
        agent.Sense("facing", angle);
        agent.Show("look", angle);
        agent.Watch().ThrowIfFailed();
      }
      agent.FinishLearning();
      agent.Sense("facing", -0.45f * turn);
      Check(agent.Act().Ok && Math.Abs(agent.Number("look") / turn - 0.55f) < 0.01f);
    }
  }

  static void UseHandlesAndRunTheJobs() {
    Library.SetBackground(new BackgroundOptions { HostRunsJobs = true });
    var policy = new Policy(Duel());
    var agent = new Agent(policy);
    SensorHandle side = policy.FindSensor("côté"), armed = policy.FindSensor("armed");
    ActuatorHandle turn = policy.FindActuator("turn");
    for (int tick = 0; tick <= 50; tick++) {
      agent.SetLearning(tick < 30);
      agent.Sense(side, 5);
      agent.Sense(armed, false);
      agent.Show(turn, 2);
      Check((tick < 50 ? agent.Watch() : agent.Act()).Ok);
    }
    Check(agent.CategoryIndex(turn) == 2 && policy.SampleCount == 30);
    Check(Library.RunBackgroundJob() && agent.CancelLearning().Ok);
    Check(agent.Act().Error == ErrorCode.BadSituation);
    Check(Throws(() => policy.FindSensor("turn"), "turn"));
    Library.Shutdown();
    Check(agent.Act().Error == ErrorCode.StaleHandle);
    Library.SetBackground(new BackgroundOptions());
  }

  static int Main() {
    UseHandlesAndRunTheJobs();
    TakeTurns();
    LearnAnAngle(Sensor.Angle("facing"), Actuator.Angle("look"), 2 * (float)Math.PI);
    LearnAnAngle(Sensor.Degrees("facing"), Actuator.Degrees("look"), 360);
    Policy policy = RecordAndLearn();
    var agent = new Agent(policy);
    var state = new byte[agent.StateSize];
    Check(Plays(agent, state));
    Check(agent.Explain().Any(reason => reason.Kind == ReasonKind.Influence && reason.Actuator == "turn" && reason.Text == "côté"));

    Check(agent.SetDifficulty(0).Ok && agent.AdaptDifficulty(0).Ok && agent.SetDifficulty(2).Error == ErrorCode.Invalid);
    Check(agent.SetDifficulty(1).Ok && Plays(agent, state) && agent.Reward(1).Ok && !Server.Wanted);

    long before = GC.GetAllocatedBytesForCurrentThread();
    bool played = true;
    for (int tick = 0; tick < 10000; tick++) played &= Plays(agent, state);
    long after = GC.GetAllocatedBytesForCurrentThread();
    Check(played && after == before);
    GC.KeepAlive(new byte[100]);
    Check(GC.GetAllocatedBytesForCurrentThread() > after);

    Sense(agent, float.NaN, 0);
    Status refused = agent.Act();
    Check(refused.Code == Code.Refused && refused.Message.Contains("côté") && agent.Category("turn") == "none");
    Check(Throws(() => Policy.Load("missing.policy"), "missing.policy"));
    Check(Throws(() => agent.Number("jump"), "jump"));
    Schema wider = Duel();
    wider.Sensors.Add(Sensor.Number("fuel"));
    Check(Throws(() => policy.Conform(wider), "fuel"));

    policy.Dispose();
    Check(Plays(agent, state));
    agent.Dispose();
    agent.Dispose();
    Check(agent.Act().Code == Code.StaleHandle);
    Console.WriteLine($"{failures} failures");
    return failures;
  }
}
