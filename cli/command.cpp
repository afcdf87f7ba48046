#include "cli/command.hpp"

#include <algorithm>
#include <iostream>
#include <map>

namespace understudy::cli {
namespace {

struct Subcommand {
  const char* summary;
  std::function<void(CLI::App&)> set_up;
};

std::map<std::string, Subcommand>& commands() {
  static std::map<std::string, Subcommand> by_name;
  return by_name;
}

}  // namespace

bool add_subcommand(const char* name, const char* summary, std::function<void(CLI::App&)> set_up) {
  return commands().emplace(name, Subcommand{summary, std::move(set_up)}).second;
}

int run_command(std::vector<std::string> words, std::ostream& errors) {
  try {
    CLI::App app("Record an expert, learn a policy, and run it beside hand-authored rules.", "understudy");
    app.set_version_flag("--version", UNDERSTUDY_VERSION);
    app.require_subcommand(1);
    for (const auto& [name, command] : commands()) command.set_up(*app.add_subcommand(name, command.summary));
    try {
      std::ranges::reverse(words);
      app.parse(words);
    } catch (const CLI::ParseError& error) {
      return app.exit(error, std::cout, errors) == 0 ? 0 : 2;
    }
    return 0;
  } catch (const std::bad_alloc&) {
    errors << "understudy: there is not enough memory for this; give it less at once\n";
  } catch (const std::exception& error) {
    errors << "understudy: " << error.what() << '\n';
  }
  return 1;
}

}  // namespace understudy::cli
