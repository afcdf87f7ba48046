using System;
using System.Runtime.InteropServices;

namespace Understudy {

public enum Code { Ok, Refused, StaleHandle, Failed }

/// <summary>What kind of failure it was; understudy.h says what each means.</summary>
public enum ErrorCode {
  None, Invalid, BadSituation, BadAction, OtherSchema, File, Damaged, TooNew, WouldReplace, InUse, Limit, StaleHandle, System,
}

/// <summary>How a call on the game's tick went. Those never throw for bad input, so that play goes on.</summary>
public struct Status {
  public readonly Code Code;
  public readonly ErrorCode Error;
  /// <summary>Null unless it failed.</summary>
  public readonly string Message;

  internal Status(Code code) {
    Code = code;
    Error = code == Code.Ok ? ErrorCode.None : Native.us_error_code();
    Message = code == Code.Ok ? null : Marshal.PtrToStringUTF8(Native.us_message());
  }

  public bool Ok => Code == Code.Ok;

  public void ThrowIfFailed() {
    if (!Ok) throw new UnderstudyException(Message, Error);
  }
}

public sealed class UnderstudyException : Exception {
  public readonly ErrorCode Error;

  public UnderstudyException(string message, ErrorCode error = ErrorCode.Invalid) : base(message) => Error = error;
}

}
