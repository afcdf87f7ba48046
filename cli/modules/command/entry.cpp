// The command as a library, which `Server::start` runs inside a game.
#include <iostream>
#include <sstream>

#include "cli/command.hpp"
#include "common/text.hpp"
#include "studies/outside/program.hpp"

extern "C" int understudy_command(const char* const* words, std::size_t count, int socket, char* message,
                                  std::size_t size) {
  using namespace understudy;
  std::ostringstream errors;
  int status = 1;
  try {
    const outside::Caller caller(socket);
    status = cli::run_command({words, words + count}, errors);
  } catch (const std::exception& failure) {
    errors << failure.what();
  }
  std::cout.flush();
  message[trimmed(errors.view()).copy(message, size - 1)] = 0;
  return status;
}
