#include "datasets/nfl/roles.hpp"

#include <algorithm>
#include <vector>

#include "common/text.hpp"

namespace understudy::nfl {
namespace {

struct Role {
  std::string name;
  int side = 0;
  std::vector<std::string> positions;
};

const std::vector<Role> roles{
    {"DB", -1, {"CB", "S", "SAF", "FS", "SS"}},
    {"LB", -1, {"ILB", "MLB", "OLB"}},
    {"DL", -1, {"DE", "DT", "NT"}},
    {"OL", 1, {"C", "G", "OG", "T", "OT"}},
    {"QB", 1, {}},
    {"RB", 1, {"HB", "FB"}},
    {"WR", 1, {}},
    {"TE", 1, {}},
    {"SPEC", 0, {"K", "P", "LS"}},
};

}  // namespace

std::string_view role_of(std::string_view position) {
  const auto matches = [&](const std::string& name) { return same_ignoring_case(name, position); };
  for (const Role& role : roles) {
    if (matches(role.name) || std::ranges::any_of(role.positions, matches)) return role.name;
  }
  return {};
}

int side_of(std::string_view role) {
  const auto found = std::ranges::find(roles, role, &Role::name);
  return found != roles.end() ? found->side : 0;
}

std::string known_roles() {
  std::vector<std::string> names;
  names.reserve(roles.size());
  for (const Role& role : roles) {
    names.push_back(role.positions.empty() ? role.name : role.name + " (" + listed(role.positions) + ")");
  }
  return listed(names);
}

}  // namespace understudy::nfl
