using System;
using System.Runtime.InteropServices;

namespace Understudy {

public enum Code { Ok, Refused, StaleHandle, Failed }

/// <summary>How a call on the game's tick went. Those never throw for bad input, so that play goes on.</summary>
public struct Status {
  public readonly Code Code;
  /// <summary>Null unless it failed.</summary>
  public readonly string Message;

  internal Status(Code code) {
    Code = code;
    Message = code == Code.Ok ? null : Marshal.PtrToStringUTF8(Native.us_message());
  }

  public bool Ok => Code == Code.Ok;

  public void ThrowIfFailed() {
    if (!Ok) throw new UnderstudyException(Message);
  }
}

public sealed class UnderstudyException : Exception {
  public UnderstudyException(string message) : base(message) {}
}

}
