using System;
using Understudy;

// A game for the commands to drive. Given their words, it runs them itself.
static class Served {
  static void Main(string[] words) {
    if (words.Length > 0) Server.Start(words);
    var policy = new Policy(new Schema { Sensors = { Sensor.Number("rock") }, Actuators = { Actuator.Category("dodge", "left", "right") } });
    var agent = new Agent(policy, new AgentOptions { TickSeconds = 0.1 });
    var game = new Game { First = agent, Scripts = new[] { "careful", "stuck" }, Rewards = new[] { "lefts" } };
    for (Match match; (match = Server.NextMatch(game)) != null;) {
      var random = new Random((int)match.Seed);
      for (int tick = 0; tick < 100; tick++) {
        int rock = random.Next(1, 5) * (2 * random.Next(2) - 1);
        string safe = rock > 0 ? "left" : "right", dodge = match.Scripts[0] == "careful" ? safe : "left";
        agent.Sense("rock", rock);
        if (match.Scripts[0] != null) agent.Show("dodge", dodge);
        (match.Scripts[0] != null ? agent.Watch() : agent.Act()).ThrowIfFailed();
        if (match.Scripts[0] == null) dodge = agent.Category("dodge");
        agent.Reward(dodge == safe ? 1 : 0);
        agent.Reward("lefts", dodge == "left" ? 1 : 0);
      }
    }
  }
}
