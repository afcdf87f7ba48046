using System;

namespace Understudy {

/// <summary>Something in the native library. Using it after Dispose is an error, and never a crash.</summary>
public abstract class Handle : IDisposable {
  internal ulong Id;

  internal Handle() => Native.CheckVersion();

  // It also runs after a constructor has thrown, as when the native library is missing.
  ~Handle() {
    if (Id != 0) Destroy();
  }

  public void Dispose() {
    Destroy();
    GC.SuppressFinalize(this);
  }

  internal abstract void Destroy();

  // The finalizer must not run while the native call that made this code is still going on.
  internal Status StatusOf(Code code) {
    GC.KeepAlive(this);
    return new Status(code);
  }

  internal void Require(Code code) => StatusOf(code).ThrowIfFailed();
}

}
