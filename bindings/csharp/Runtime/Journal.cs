namespace Understudy {

/// <summary>A crash-safe recording, which the command line and the viewer also read.</summary>
public sealed class Journal : Handle {
  /// <summary>Starts one with the policy's schema, or resumes the one at the path.</summary>
  public Journal(string path, Policy policy) => policy.Require(Native.us_journal_open(path, policy.Id, out Id));

  /// <summary>Waits until the disk has it all. This also happens by itself, twice a second.</summary>
  public Status Sync() => StatusOf(Native.us_journal_sync(Id));

  internal override void Destroy() => Native.us_journal_destroy(Id);
}

}
