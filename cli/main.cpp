#include <iostream>

#include "cli/command.hpp"

int main(int argc, char** argv) {
  return understudy::cli::run_command({argv + 1, argv + argc}, std::cerr);
}
