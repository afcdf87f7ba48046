#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/refusal.hpp"

/// The expression throws a Refusal whose message holds the words.
#define CHECK_REFUSES(expression, words)                  \
  CHECK_THROWS_MATCHES(expression, ::understudy::Refusal, \
                       Catch::Matchers::MessageMatches(Catch::Matchers::ContainsSubstring(words)))
