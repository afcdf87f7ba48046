#include "cli/own_game.hpp"

namespace understudy::cli {

void OwnGame::add_options(Command& command) {
  CLI::Option* own =
      command.option("--program", program, "Your own game, with any arguments: './game --headless'");
  command.option("--environment", environment, "A Gymnasium environment, such as CartPole-v1")
      ->excludes(own)
      ->excludes("--game");
  own->excludes("--game");
  command.number("--patience", patience, 0.1, 86'400.0, "The seconds for which your game may be silent");
}

std::shared_ptr<outside::Program> OwnGame::open(const Policy* policy) const {
  outside::Launch launch{.patience = patience};
  if (!environment.empty()) {
    launch.serve_environment(environment);
  } else if (std::error_code ignored; std::filesystem::is_regular_file(program, ignored)) {
    launch.command = {program};
  } else {
    launch.command = CLI::detail::split_up(program);
    CLI::detail::remove_quotes(launch.command);
  }
  if (launch.command.empty() && !outside::Caller::present())
    throw CLI::ValidationError("--program", "name a program");
  if (policy != nullptr) launch.want(policy->schema(), policy->labels(), !environment.empty());
  return outside::Program::open(launch);
}

}  // namespace understudy::cli
