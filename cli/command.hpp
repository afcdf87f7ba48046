#pragma once

#include <CLI/CLI.hpp>

namespace understudy::cli {

/// A subcommand, or a group of its options, with the kinds of option that ours have.
struct Command {
  CLI::App& app;

  CLI::Option* option(const std::string& name, auto& value, const std::string& help = "") {
    return app.add_option(name, value, help);
  }
  CLI::Option* required(const std::string& name, auto& value, const std::string& help) {
    return option(name, value, help)->required();
  }
  /// The help shows its default.
  CLI::Option* defaulted(const std::string& name, auto& value, const std::string& help = "") {
    return option(name, value, help)->capture_default_str();
  }
  /// The help shows its default, unless that is zero or nothing.
  template <class T, class Bound>
  CLI::Option* number(const std::string& name, T& value, Bound least, Bound most,
                      const std::string& help = "") {
    CLI::Option* added = value == T{} ? option(name, value, help) : defaulted(name, value, help);
    return added->check(CLI::Range(least, most));
  }
  CLI::Option* choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                      const std::string& help = "") {
    return option(name, value, help)->check(CLI::IsMember(choices));
  }
  /// Takes one value each time that it is given, so that it leaves positional arguments alone.
  CLI::Option* repeatable(const std::string& name, auto& values, const std::string& help) {
    return option(name, values, help)->allow_extra_args(false);
  }
  /// Repeatable, and split at commas.
  CLI::Option* list(const std::string& name, auto& values, const std::string& help) {
    return repeatable(name, values, help)->delimiter(',');
  }
  CLI::Option* flag(const std::string& name, bool& value, const std::string& help) {
    return app.add_flag(name, value, help);
  }

  /// The help lists the options that follow under this.
  void heading(const std::string& text) { app.option_defaults()->group(text); }
  void threads(unsigned& count) { number("--threads", count, 1, 1024, "[every core]"); }
  void json(bool& value, const std::string& help = "Print one JSON document") { flag("--json", value, help); }
};

/// Runs the words that follow `understudy`, and returns the exit status.
int run_command(std::vector<std::string> words, std::ostream& errors);

bool add_subcommand(const char* name, const char* summary, std::function<void(CLI::App&)> set_up);

/// Call once from a subcommand's own file. `define` ties the arguments to the options, which `run` is given:
/// `const bool added = add_command("name", "What it does", define, run);`
template <class Options, class Run>
bool add_command(const char* name, const char* summary, void (*define)(Command&, Options&), Run run) {
  return add_subcommand(name, summary, [define, run](CLI::App& app) {
    const auto options = std::make_shared<Options>();
    Command command{app};
    define(command, *options);
    app.callback([run, options] { run(*options); });
  });
}

}  // namespace understudy::cli
