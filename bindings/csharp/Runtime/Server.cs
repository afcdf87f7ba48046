using System;
using System.Linq;

namespace Understudy {

/// <summary>What a game offers to the command that drives it.</summary>
public sealed class Game {
  /// <summary>The agent of each side. A game that brings its own opponents has only the first.</summary>
  public Agent First, Second;
  /// <summary>Its own ways to play a side. The first is the teacher.</summary>
  public string[] Scripts = {};
  /// <summary>Those that it gives besides the score.</summary>
  public string[] Rewards = {};
}

public sealed class Match {
  /// <summary>All the match's chance should follow from this.</summary>
  public ulong Seed;
  /// <summary>For each side, the script that plays it and calls Watch, or null to call Act.</summary>
  public string[] Scripts;
}

/// <summary>Lets `understudy match`, `compare`, `tune` and `record` drive the game. Use it from one thread. Its calls throw an
/// UnderstudyException if they fail.</summary>
public static class Server {
  /// <summary>Whether a command is driving the game, which should then skip its menus and not wait between ticks.</summary>
  public static bool Wanted => Native.us_serving() != 0;

  /// <summary>Ends any match in progress, and waits for the next. It is null once the command has finished, or if there is no
  /// command.</summary>
  public static Match NextMatch(Game game) {
    using (var pins = new Pins()) {
      var declared = new Native.Game {
        First = game.First?.Id ?? 0, Second = game.Second?.Id ?? 0, Scripts = pins.Names(game.Scripts), Rewards = pins.Names(game.Rewards),
      };
      new Status(Native.us_next_match(ref declared, out Native.Match next)).ThrowIfFailed();
      string[] scripts = new[] { next.First, next.Second }.Select(index => game.Scripts.ElementAtOrDefault(index)).ToArray();
      return next.Wanted != 0 ? new Match { Seed = next.Seed, Scripts = scripts } : null;
    }
  }

  /// <summary>Adds another agent to a side, 0 or 1, for this match.</summary>
  public static void Join(Agent agent, uint side) => agent.Require(Native.us_join(agent.Id, side));

  /// <summary>A game that can play only one match in a process calls this and exits. It is then started again.</summary>
  public static void EndMatch() => new Status(Native.us_end_match()).ThrowIfFailed();

  /// <summary>Runs a command on a thread of this process, to drive this game. The words are those that would follow `understudy`,
  /// without `--program`.</summary>
  public static void Start(params string[] words) {
    using (var pins = new Pins())
      new Status(Native.us_start_command(words.Select(pins.Text).ToArray(), (IntPtr)words.Length)).ThrowIfFailed();
  }
}

}
