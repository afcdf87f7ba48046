#include <iostream>
#include <map>

#include "cli/command.hpp"

namespace understudy::cli {
namespace {

struct Command {
  const char* summary;
  void (*define)(CLI::App&);
};

std::map<std::string, Command>& commands() {
  static std::map<std::string, Command> by_name;
  return by_name;
}

int run(int argc, char** argv) {
  CLI::App app("Record an expert, learn a policy, and run it beside hand-authored rules.", "understudy");
  app.set_version_flag("--version", UNDERSTUDY_VERSION);
  app.require_subcommand(1);
  for (const auto& [name, command] : commands()) command.define(*app.add_subcommand(name, command.summary));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return 0;
}

}  // namespace

bool add_command(const char* name, const char* summary, void (*define)(CLI::App&)) {
  return commands().emplace(name, Command{summary, define}).second;
}

}  // namespace understudy::cli

int main(int argc, char** argv) {
  try {
    return understudy::cli::run(argc, argv);
  } catch (const std::bad_alloc&) {
    std::cerr << "understudy: there is not enough memory for this; give it less at once\n";
    return 1;
  } catch (const std::exception& error) {
    std::cerr << "understudy: " << error.what() << '\n';
    return 1;
  }
}
