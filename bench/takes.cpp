// Prints JSON: for each option route and seed, how often a receiver who was taught by five takes breaks the
// right way against new looks.
#include <chrono>
#include <iostream>

#include <nlohmann/json.hpp>

#include "bench/option_route.hpp"
#include "playbook/editing/library.hpp"

int main(int argc, char** argv) try {
  using namespace understudy;
  const std::uint64_t first_seed = argc > 1 ? std::stoull(argv[1]) : 11;
  const std::uint64_t seeds = argc > 2 ? std::stoull(argv[2]) : 5;
  const auto shipped = [](const char* name) { return Library::shipped().search(name).at(0)->play; };
  const Vec2 left(0, 1);
  const std::vector<std::pair<std::string, OptionRoute>> routes{
      {"slot: out against man, sit against zone",
       {against(shipped("stick"), "nickel cover-3"), "H", -left, {}}},
      {"slot: in against man, out against zone",
       {against(shipped("smash"), "nickel cover-2"), "Y", left, -left}},
      {"wide: in against man, sit against zone", {against(shipped("mesh"), "4-3 cover-3"), "X", -left, {}}},
      {"tight end: out against man, on against zone",
       {against(shipped("flood"), "nickel cover-1"), "Y", -left, {1, 0}}}};
  nlohmann::ordered_json results;
  for (const auto& [name, route] : routes) {
    for (std::uint64_t seed = first_seed; seed < first_seed + seeds; ++seed) {
      Random random(seed);
      std::vector<Take::Shown> takes;
      while (takes.size() < 5) takes.push_back(route.drive(takes.size(), random));
      const auto began = std::chrono::steady_clock::now();
      const Policy policy = learn_from_takes(takes, {}, {.threads = 1});
      const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
      results[name].push_back(
          {{"right", route.share_right(takes, policy, 100, random)},
           {"moved", route.share_right(takes, policy, 100, random, &OptionRoute::moved_look)},
           {"seconds", took.count()}});
    }
  }
  std::cout << results << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
