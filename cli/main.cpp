#include <iostream>
#include <map>

#include "cli/command.hpp"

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

int run(int argc, char** argv) {
  CLI::App app("Record an expert, learn a policy, and run it beside hand-authored rules.", "understudy");
  app.set_version_flag("--version", UNDERSTUDY_VERSION);
  app.require_subcommand(1);
  for (const auto& [name, command] : commands()) command.set_up(*app.add_subcommand(name, command.summary));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return 0;
}

}  // namespace

bool add_subcommand(const char* name, const char* summary, std::function<void(CLI::App&)> set_up) {
  return commands().emplace(name, Subcommand{summary, std::move(set_up)}).second;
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
