#include "engine/team/casting.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/schema.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

using Role = TeamPlay::Role;

class Casting {
 public:
  Casting(const TeamPlay& play, const Members& members, const World& world)
      : roles_(play.roles), members_(members), world_(world), role_of_(world.players.size(), roles_.size()) {}

  void keep(const Cast& before) {
    for (std::size_t role = 0; role < roles_.size(); ++role) {
      const auto held = before.find(roles_[role].name);
      for (const PlayerId player : held != before.end() ? held->second : Members()) {
        const bool room = holders(role).size() < roles_[role].count.value_or(members_.size());
        if (room && idle(player) && fits(role, player)) role_of_[player] = role;
      }
    }
  }

  void fill_counted() {
    for (std::size_t role = 0; role < roles_.size(); ++role) {
      while (holders(role).size() < roles_[role].count.value_or(0)) {
        const Members able =
            ranked(role, [&](PlayerId player) { return !counted(player) || role_of_[player] > role; });
        if (able.empty()) break;
        const auto spared =
            std::ranges::find_if(able, [&](PlayerId player) { return can_spare(player, role); });
        role_of_[spared != able.end() ? *spared : able.front()] = role;
      }
    }
  }

  /// The smallest role takes an idle player, or else one from a role that is larger by two.
  void share_the_rest() {
    std::vector<std::size_t> sharing;
    for (std::size_t role = 0; role < roles_.size(); ++role) {
      if (!roles_[role].count) sharing.push_back(role);
    }
    const auto grow = [&](std::size_t role) {
      Members able = ranked(role, [&](PlayerId player) { return idle(player); });
      if (able.empty()) {
        able = ranked(role, [&](PlayerId player) {
          return !counted(player) && holders(role_of_[player]).size() > holders(role).size() + 1;
        });
      }
      if (!able.empty()) role_of_[able.front()] = role;
      return !able.empty();
    };
    do {
      std::ranges::sort(sharing, {}, [&](std::size_t role) { return std::pair(holders(role).size(), role); });
    } while (std::ranges::any_of(sharing, grow));
  }

  Cast cast() const {
    Cast cast;
    for (std::size_t role = 0; role < roles_.size(); ++role) cast[roles_[role].name] = holders(role);
    return cast;
  }

 private:
  bool idle(PlayerId player) const { return role_of_[player] == roles_.size(); }
  bool counted(PlayerId player) const { return !idle(player) && roles_[role_of_[player]].count; }

  Members holders(std::size_t role) const {
    Members found;
    std::ranges::copy_if(members_, std::back_inserter(found),
                         [&](PlayerId player) { return role_of_[player] == role; });
    return found;
  }

  bool fits(std::size_t role, PlayerId player) const {
    const std::vector<std::string>& kinds = roles_[role].is;
    return std::ranges::count(members_, player) > 0 &&
           (kinds.empty() || std::ranges::count(kinds, world_.players[player].role) > 0);
  }

  const Player* holder_of(const Role* role) const {
    const Members found = role != nullptr ? holders(role - roles_.data()) : Members();
    return found.empty() ? nullptr : &world_.players[found.front()];
  }

  /// In metres.
  double misfit(const Role& role, const Player& player) const {
    double metres = 0;
    if (role.nearest == Target::ball) metres += glm::distance(player.position, Vec2(world_.ball.position));
    if (const Player* other = holder_of(find_named(roles_, role.nearest)))
      metres += glm::distance(player.position, other->position);
    if (const Player* first = holder_of(roles_.data()); first != nullptr && !role.side.empty())
      metres += glm::dot(player.position - first->position, left_of(first->heading)) *
                (role.side == "left" ? -1 : 1);
    return metres;
  }

  /// Those who could take the role, the best first. Another role gives up its holder only as a last resort,
  /// and the last role first.
  Members ranked(std::size_t role, const std::function<bool(PlayerId)>& available) const {
    Members able;
    std::ranges::copy_if(members_, std::back_inserter(able),
                         [&](PlayerId player) { return fits(role, player) && available(player); });
    const Role& wanted = roles_[role];
    std::ranges::stable_sort(able, {}, [&](PlayerId id) {
      const Player& player = world_.players[id];
      return std::tuple(counted(id) ? roles_.size() - role_of_[id] : 0,
                        !wanted.prefer.empty() && player.role != wanted.prefer, misfit(wanted, player));
    });
    return able;
  }

  /// Whether the later roles can all be filled without him: a bipartite matching of their seats to players.
  bool can_spare(PlayerId spared, std::size_t role) const {
    std::map<PlayerId, std::size_t> seated;
    std::vector<bool> tried;
    const std::function<bool(std::size_t)> seat = [&](std::size_t later) {
      return std::ranges::any_of(members_, [&](PlayerId player) {
        const bool taken = player == spared || (counted(player) && role_of_[player] <= role);
        if (taken || tried[player] || !fits(later, player)) return false;
        tried[player] = true;
        if (seated.contains(player) && !seat(seated[player])) return false;
        seated[player] = later;
        return true;
      });
    };
    for (std::size_t later = role + 1; later < roles_.size(); ++later) {
      for (std::size_t left = roles_[later].count.value_or(0); left > 0; --left) {
        tried.assign(world_.players.size(), false);
        if (!seat(later)) return false;
      }
    }
    return true;
  }

  const std::vector<Role>& roles_;
  const Members& members_;
  const World& world_;
  std::vector<std::size_t> role_of_;  ///< For each player. One past the last role if he has none.
};

}  // namespace

Members members_of(const World& world, int team) {
  Members members(world.players.size());
  std::iota(members.begin(), members.end(), 0);
  std::erase_if(members,
                [&](PlayerId id) { return world.players[id].team != team || world.players[id].lost; });
  return members;
}

Cast cast_for(const TeamPlay& play, const Members& members, const World& world, const Cast& before) {
  Casting casting(play, members, world);
  casting.keep(before);
  casting.fill_counted();
  casting.share_the_rest();
  return casting.cast();
}

std::vector<std::string> roles_meant(const TeamPlay& play, const std::string& who) {
  if (const TeamPlay::SubTeam* sub_team = find_named(play.sub_teams, who)) return sub_team->roles;
  return who.empty() ? std::vector<std::string>() : std::vector{who};
}

Members doers_of(const TeamPlay& play, const TeamPlay::Task& task, const Cast& cast, const Members& members) {
  if (task.who.empty()) return members;
  Members doers;
  for (const std::string& role : roles_meant(play, task.who))
    std::ranges::copy(cast.at(role), std::back_inserter(doers));
  return doers;
}

}  // namespace understudy
