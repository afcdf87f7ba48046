namespace Understudy {

/// <summary>Refits run in the background, on one low-priority thread for the whole process.</summary>
public sealed class BackgroundOptions {
  /// <summary>Of one core, on average. At most 1.</summary>
  public double Share = 0.1;
  /// <summary>A refit learns from at most this many samples, or as many as the fit that it replaces. The policy keeps the rest.</summary>
  public ulong MaxSamples = 7000;
  /// <summary>Stops the refit in progress, and begins none, but for DeterministicTicks.</summary>
  public bool Paused;
  /// <summary>No thread is started for it. Call Library.RunBackgroundJob.</summary>
  public bool HostRunsJobs;
}

/// <summary>The game's say over the native library as a whole.</summary>
public static class Library {
  public static void SetBackground(BackgroundOptions options) {
    var declared = new Native.Background {
      Share = options.Share, MaxSamples = options.MaxSamples, Paused = options.Paused ? 1 : 0,
      HostRunsJobs = options.HostRunsJobs ? 1 : 0,
    };
    new Status(Native.us_set_background(ref declared)).ThrowIfFailed();
  }

  /// <summary>Runs one job on this thread, which can take seconds. False if none is due.</summary>
  public static bool RunBackgroundJob() {
    new Status(Native.us_run_background_job(out int ran)).ThrowIfFailed();
    return ran != 0;
  }

  /// <summary>Destroys every policy, agent and journal, and ends the library's threads, as before an editor reloads its
  /// scripts. No other thread may be in a call.</summary>
  public static void Shutdown() => new Status(Native.us_shutdown()).ThrowIfFailed();
}

}
