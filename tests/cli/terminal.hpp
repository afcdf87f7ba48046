#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/files.hpp"

namespace understudy::test {

/// Runs commands in a scratch folder.
struct Terminal {
  Scratch folder;

  ShellResult succeed(const std::string& line) const {
    ShellResult outcome = shell(folder, line);
    INFO(line << '\n' << outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome;
  }

  nlohmann::json answer(const std::string& arguments) const {
    return nlohmann::json::parse(succeed("understudy " + arguments + " --json").out);
  }

  void check_refused(const std::string& arguments, const std::string& words, int status = 1) const {
    const ShellResult outcome = shell(folder, "understudy " + arguments);
    INFO(arguments);
    CHECK(outcome.status == status);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, Catch::Matchers::ContainsSubstring(words));
  }
};

}  // namespace understudy::test
