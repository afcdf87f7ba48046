using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

// Runs a program as Godot runs a game's assembly: from memory, with its folder known only to AppContext.
static class FromMemory {
  static void Main(string[] files) {
    AppContext.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(Path.GetFullPath(files[0])) + "/");
    Assembly game = new AssemblyLoadContext("game", true).LoadFromStream(new MemoryStream(File.ReadAllBytes(files[0])));
    try {
      game.EntryPoint.Invoke(null, null);
    } catch (TargetInvocationException failure) {
      GC.Collect();
      GC.WaitForPendingFinalizers();
      Console.WriteLine($"It outlived {failure.InnerException.GetType().Name}");
    }
  }
}
