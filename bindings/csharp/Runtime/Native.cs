using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.UnmanagedType;

namespace Understudy {

/// <summary>The C library, as understudy.h declares it. A handle is its 64-bit id.</summary>
internal static class Native {
  const string Library = "understudy";
  const CallingConvention C = CallingConvention.Cdecl;
  const uint AbiVersion = 1;

  internal struct Sensor {
    public IntPtr Name;
    public Kind Kind;
    public uint Size;
    public IntPtr Categories, FieldOf;
    public uint Nearest;
    public int Optional;
  }

  internal struct Actuator {
    public IntPtr Name;
    public Kind Kind;
    public uint Size;
    public IntPtr Categories, List, When;
    public float Tolerance;
  }

  internal struct Mirror {
    public uint Axis;
    public float About;
    public IntPtr Negate, Swap;
  }

  internal struct Schema {
    public IntPtr Sensors, SensorCount, Actuators, ActuatorCount, Origin, Zoom, Mirror;
    public ulong MaxSamples;
  }

  internal struct AgentOptions {
    public double TickSeconds;
    public ulong Seed, Journal;
    public uint TicksPerDecision, DeterministicTicks;
    public float AskBelow;
    public int Likeliest;
  }

  internal struct Background {
    public double Share;
    public ulong MaxSamples;
    public int Paused, HostRunsJobs;
  }

  internal struct Game {
    public ulong First, Second;
    public IntPtr Scripts, Rewards;
  }

#pragma warning disable 649  // The library fills them in.
  internal struct Match {
    public ulong Seed;
    public int First, Second, Wanted;
  }

  internal struct Reason {
    public ReasonKind Kind;
    public IntPtr Actuator, Text;
    public double Amount;
  }
#pragma warning restore 649

#if NETCOREAPP
  // Godot loads a game's assembly from memory, so .NET does not know which folder to look in. A game may have only one
  // DllImportResolver, and this event leaves that to it.
  static Native() {
    System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(typeof(Native).Assembly).ResolvingUnmanagedDll += (assembly, name) => {
      if (name != Library) return IntPtr.Zero;
      string file = OperatingSystem.IsWindows() ? "understudy.dll" : OperatingSystem.IsMacOS() ? "libunderstudy.dylib" : "libunderstudy.so";
      foreach (string folder in new[] { AppContext.BaseDirectory, System.IO.Path.GetDirectoryName(Environment.ProcessPath) }) {
        if (!string.IsNullOrEmpty(folder) && NativeLibrary.TryLoad(System.IO.Path.Combine(folder, file), out IntPtr found)) return found;
      }
      return IntPtr.Zero;
    };
  }
#endif

  internal static void CheckVersion() {
    if (us_abi_version() != AbiVersion) throw new UnderstudyException("the native library is of another version than this package");
  }

  [DllImport(Library, CallingConvention = C)] static extern uint us_abi_version();
  [DllImport(Library, CallingConvention = C)] internal static extern IntPtr us_message();
  [DllImport(Library, CallingConvention = C)] internal static extern void us_free(IntPtr bytes);
  [DllImport(Library, CallingConvention = C)] internal static extern ErrorCode us_error_code();
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_set_background(ref Background options);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_run_background_job(out int ran);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_shutdown();

  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_create(ref Schema schema, out ulong policy);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_learn(IntPtr[] journals, IntPtr count, out ulong policy);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_load([MarshalAs(LPUTF8Str)] string path, out ulong policy);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_from_bytes(byte[] bytes, IntPtr size, out ulong policy);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_conform(ulong old, ref Schema schema, out ulong policy);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_ship(ulong whole, out ulong policy);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_save(ulong policy, [MarshalAs(LPUTF8Str)] string path);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_save_over(ulong policy, [MarshalAs(LPUTF8Str)] string path);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_to_bytes(ulong policy, out IntPtr bytes, out IntPtr size);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_sample_count(ulong policy, out IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_find_sensor(ulong policy, [MarshalAs(LPUTF8Str)] string name, out ulong sensor);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_find_actuator(ulong policy, [MarshalAs(LPUTF8Str)] string name, out ulong actuator);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_policy_destroy(ulong policy);

  [DllImport(Library, CallingConvention = C)] internal static extern Code us_journal_open([MarshalAs(LPUTF8Str)] string path, ulong policy, out ulong journal);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_journal_sync(ulong journal);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_journal_destroy(ulong journal);

  [DllImport(Library, CallingConvention = C)] internal static extern Code us_agent_create(ulong policy, ref AgentOptions options, out ulong agent);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_agent_destroy(ulong agent);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_sense(ulong agent, [MarshalAs(LPUTF8Str)] string sensor, float[] values, IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_sense_category(ulong agent, [MarshalAs(LPUTF8Str)] string sensor, [MarshalAs(LPUTF8Str)] string category);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_sense_entity(ulong agent, [MarshalAs(LPUTF8Str)] string list, float[] values, IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_show(ulong agent, [MarshalAs(LPUTF8Str)] string actuator, float[] values, IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_show_category(ulong agent, [MarshalAs(LPUTF8Str)] string actuator, [MarshalAs(LPUTF8Str)] string category);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_sense_at(ulong agent, ulong sensor, float[] values, IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_sense_entity_at(ulong agent, ulong list, float[] values, IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_show_at(ulong agent, ulong actuator, float[] values, IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_watch(ulong agent);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_correct(ulong agent);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_act(ulong agent, out float quality);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_action(ulong agent, [MarshalAs(LPUTF8Str)] string actuator, [Out] float[] values, IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_action_at(ulong agent, ulong actuator, [Out] float[] values, IntPtr count);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_action_category(ulong agent, [MarshalAs(LPUTF8Str)] string actuator, out IntPtr category);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_end_episode(ulong agent);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_set_difficulty(ulong agent, float difficulty);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_adapt_difficulty(ulong agent, float lead, float margin);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_wants_demonstration(ulong agent, out int wants);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_finish_learning(ulong agent);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_cancel_learning(ulong agent);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_set_learning(ulong agent, int on);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_state_size(ulong agent, out IntPtr size);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_save_state(ulong agent, [Out] byte[] bytes, IntPtr size);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_restore_state(ulong agent, byte[] bytes, IntPtr size);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_explain(ulong agent, out IntPtr reasons, out IntPtr count);

  [DllImport(Library, CallingConvention = C)] internal static extern Code us_reward(ulong agent, float amount);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_reward_named(ulong agent, [MarshalAs(LPUTF8Str)] string name, float amount);
  [DllImport(Library, CallingConvention = C)] internal static extern int us_serving();
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_next_match(ref Game game, out Match match);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_join(ulong agent, uint side);
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_end_match();
  [DllImport(Library, CallingConvention = C)] internal static extern Code us_start_command(IntPtr[] words, IntPtr count);
}

}
