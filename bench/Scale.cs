// Times the C# package as scale_c.cpp does the C interface.
using System;
using System.Diagnostics;
using System.Linq;
using Understudy;

static class Scale {
  static double Seconds() => Process.GetCurrentProcess().TotalProcessorTime.TotalSeconds;

  static void Report(string feature, Action call) {
    call();
    double began = Seconds();
    int calls = 0;
    while (Seconds() - began < 0.2) {
      for (int more = calls / 4 + 1; more > 0; more--, calls++) call();
    }
    Console.WriteLine(FormattableString.Invariant($"{feature}\t{(Seconds() - began) / calls}"));
  }

  static string[] Names(string letter, string count) => Enumerable.Range(0, int.Parse(count)).Select(at => letter + at).ToArray();

  static void Main(string[] arguments) {
    Library.SetBackground(new BackgroundOptions { Paused = true });
    string[] sensors = Names("s", arguments[1]), actuators = Names("a", arguments[2]);
    Report("declare", () => {
      var schema = new Schema();
      foreach (string name in sensors) schema.Sensors.Add(Sensor.Number(name));
      foreach (string name in actuators) schema.Actuators.Add(Actuator.Button(name));
      new Policy(schema).Dispose();
    });

    Policy policy = Policy.Load(arguments[0]);
    var agent = new Agent(policy);
    var random = new Random(1);
    SensorHandle[] senses = sensors.Select(policy.FindSensor).ToArray();
    ActuatorHandle[] acts = actuators.Select(policy.FindActuator).ToArray();
    Report("act by name", () => {
      foreach (string name in sensors) agent.Sense(name, (float)random.NextDouble());
      agent.Act().ThrowIfFailed();
      foreach (string name in actuators) agent.Number(name);
    });
    Report("act by handle", () => {
      foreach (SensorHandle sensor in senses) agent.Sense(sensor, (float)random.NextDouble());
      agent.Act().ThrowIfFailed();
      foreach (ActuatorHandle actuator in acts) agent.Number(actuator);
    });
    Report("watch", () => {
      foreach (string name in sensors) agent.Sense(name, (float)random.NextDouble());
      foreach (string name in actuators) agent.Show(name, true);
      agent.Watch().ThrowIfFailed();
    });
  }
}
