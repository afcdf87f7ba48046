using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Understudy {

/// <summary>Holds text and arrays still while the native library reads them.</summary>
internal sealed class Pins : IDisposable {
  readonly List<GCHandle> pinned = new List<GCHandle>();

  public IntPtr Array<T>(params T[] items) where T : struct {
    pinned.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
    return pinned[pinned.Count - 1].AddrOfPinnedObject();
  }

  public IntPtr Text(string text) => Array(Encoding.UTF8.GetBytes(text + "\0"));

  public IntPtr Names(IEnumerable<string> names) {
    foreach (string name in names) {
      if (name.Contains("|")) throw new UnderstudyException($"'{name}' may not hold a '|'");
    }
    return Text(string.Join("|", names));
  }

  public void Dispose() => pinned.ForEach(pin => pin.Free());
}

}
