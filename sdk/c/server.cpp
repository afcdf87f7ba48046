// The C interface to the process's one Server.
#include "sdk/server.hpp"

#include "sdk/c/handles.hpp"

using namespace understudy;
using namespace understudy::c;

namespace {

/// A plain pointer, so that the end of the program does not wait for a command.
Server* made = nullptr;

Server& server() {
  watch_process();
  if (made == nullptr) made = new Server;
  return *made;
}

}  // namespace

void understudy::c::destroy_server() {
  delete std::exchange(made, nullptr);
}

us_status us_reward(us_agent agent, float amount) {
  return guarded([&] { require(agent_of(agent).reward(amount)); });
}

us_status us_reward_named(us_agent agent, const char* name, float amount) {
  return guarded([&] { require(agent_of(agent).reward(amount, given(name, "name"))); });
}

int32_t us_serving() {
  bool wanted = false;
  guarded([&] { wanted = server().wanted(); });
  return wanted ? 1 : 0;
}

us_status us_next_match(const us_game* game, us_match* match) {
  return guarded([&] {
    result(match, "match");
    Server::Game described{
        {&agent_of(given(game, "game")->agents[0])}, names(game->scripts), names(game->rewards)};
    if (game->agents[1].id != 0) described.agents[1] = &agent_of(game->agents[1]);
    if (const std::optional<Server::Match> next = require(server().next_match(described)))
      *match = {next->seed, {next->scripts[0], next->scripts[1]}, 1};
  });
}

us_status us_join(us_agent agent, uint32_t side) {
  return guarded([&] { require(server().join(agent_of(agent), side)); });
}

us_status us_end_match() {
  return guarded([] { require(server().end_match()); });
}

us_status us_start_command(const char* const* words, size_t count) {
  return guarded([&] {
    std::vector<std::string> copies(count);
    for (std::size_t at = 0; at < count; ++at) copies[at] = given(given(words, "words")[at], "a word");
    require(server().start(std::move(copies)));
  });
}
