// Teaches an agent to dodge, then lets it play.
using System;
using Understudy;

static class FirstLesson {
  static void Main() {
    var schema = new Schema {
      Sensors = { Sensor.Vector("rock") },
      Actuators = { Actuator.Category("dodge", "stay", "left", "right") },
    };
    using (var policy = new Policy(schema))
    using (var agent = new Agent(policy)) {
      var random = new Random(1);
      for (int tick = 0; tick < 600; tick++) {
        float x = random.Next(1000) / 100f - 5, y = random.Next(1000) / 100f;
        agent.Sense("rock", x, y);
        agent.Show("dodge", y > 4 ? "stay" : x > 0 ? "left" : "right");  // Your player's input goes here.
        Status taught = agent.Watch();
        if (!taught.Ok) Console.WriteLine(taught.Message);
      }
      agent.FinishLearning();  // A game need not wait for this.
      agent.Sense("rock", 2, 1);
      agent.Act();
      Console.WriteLine($"dodge {agent.Category("dodge")}, quality {agent.Quality:F2}");
    }
  }
}
