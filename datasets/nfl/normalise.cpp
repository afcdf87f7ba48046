// Reads the meaning of a play out of whichever columns its layout has.
#include <algorithm>
#include <vector>

#include "common/text.hpp"
#include "datasets/nfl/reading.hpp"

namespace understudy::nfl {
namespace {

constexpr Vec2 field_yards{120, 160.0 / 3};
constexpr double kilograms_per_pound = 0.45359237;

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

/// 1 for a role of the offence, -1 for one of the defence, otherwise 0.
int side_of(std::string_view role) {
  const auto found = std::ranges::find(roles, role, &Role::name);
  return found != roles.end() ? found->side : 0;
}

std::optional<bool> truth_of(const Labels& labels, Names names) {
  const std::string_view value = find_label(labels, names);
  if (value == "0" || value == "1") return value == "1";
  return parse_truth(value);
}

void identify(TrackedPlayer& player, const Labels& play) {
  const auto says = [&](Names names) { return find_label(player.labels, names); };
  player.name = says({"displayname", "playername"});
  if (player.name.empty())
    player.name = trimmed(std::string(says({"firstname"})).append(" ").append(says({"lastname"})));
  player.number = says({"jerseynumber"});
  player.position = says({"position", "officialposition", "positionabbr", "playerposition"});
  player.role = role_of(says({"positiongroup"}));
  if (player.role.empty()) player.role = role_of(player.position);
  if (const std::optional<double> pounds = parse_number(says({"weight", "playerweight"})); pounds > 0) {
    player.mass = *pounds * kilograms_per_pound;
  }
  player.club = says({"club", "teamabbr", "team", "playerside"});
  std::string_view named;
  if (is_one_of(player.club, {"offense"})) named = find_label(play, {"possessionteam"});
  if (is_one_of(player.club, {"defense"})) named = find_label(play, {"defensiveteam"});
  if (is_one_of(player.club, {"home"})) named = find_label(play, {"hometeamabbr"});
  if (is_one_of(player.club, {"away"})) named = find_label(play, {"visitorteamabbr"});
  if (!named.empty()) player.club = named;
}

struct Club {
  std::string name;
  int players = 0;
  int flagged = 0;     ///< Players marked as having possession.
  int attacking = 0;   ///< Roles of the offence, less roles of the defence.
  double total_x = 0;  ///< At the snap.

  double x() const { return total_x / players; }
};

std::vector<Club> clubs_of(const Tracking& play) {
  const std::size_t snap = *play.frame_of("snap");
  std::vector<Club> clubs;
  for (const TrackedPlayer& player : play.players) {
    auto club = std::ranges::find_if(
        clubs, [&](const Club& known) { return same_ignoring_case(known.name, player.club); });
    if (club == clubs.end()) club = clubs.insert(club, {player.club});
    ++club->players;
    const bool offense = is_one_of(find_label(player.labels, {"playerside"}), {"offense"});
    club->flagged += truth_of(player.labels, {"possessionflag"}).value_or(offense) ? 1 : 0;
    club->attacking += side_of(player.role);
    club->total_x += player.at(snap).x;
  }
  return clubs;
}

std::optional<bool> goes_left(const Labels& labels) {
  const std::string_view direction = find_label(labels, {"playdirection"});
  if (!is_one_of(direction, {"left", "right"})) return {};
  return is_one_of(direction, {"left"});
}

/// Whether `a` has the ball, by the best evidence that the layout has.
std::optional<bool> has_ball(const Club& a, const Club& b, const Labels& labels) {
  const std::string_view possession = find_label(labels, {"possessionteam"});
  if (same_ignoring_case(possession, a.name)) return true;
  if (same_ignoring_case(possession, b.name)) return false;
  if (a.flagged != b.flagged) return a.flagged > b.flagged;
  if (a.attacking != b.attacking) return a.attacking > b.attacking;
  if (const std::optional<bool> left = goes_left(labels)) return (a.x() > b.x()) == *left;
  return {};
}

std::string_view type_from_columns(const Labels& labels) {
  const std::string type = lower_case(find_label(labels, {"playtype"}));
  const auto mentions = [&](Names words) {
    return std::ranges::any_of(words, [&](auto word) { return type.find(word) != std::string::npos; });
  };
  if (mentions({"kick", "punt", "field_goal", "extra_point", "xp"})) return "special";
  if (truth_of(labels, {"isstplay"}) == true) return "special";
  if (mentions({"pass", "sack"}) || !find_label(labels, {"passresult"}).empty()) return "pass";
  if (truth_of(labels, {"isdropback"}) == true) return "pass";
  return mentions({"rush", "run"}) ? "run" : "";
}

std::string_view type_of(const Tracking& play) {
  if (const std::string_view type = type_from_columns(play.labels); !type.empty()) return type;
  const auto saw = [&](Names names) {
    return std::ranges::any_of(play.events, [&](const auto& event) { return is_one_of(event.name, names); });
  };
  if (saw({"kickoff", "punt", "puntfake", "puntblocked", "fieldgoalattempt", "fieldgoalfake",
           "extrapointattempt"})) {
    return "special";
  }
  if (saw({"passforward", "autoeventpassforward", "passshovel", "qbsack", "qbstripsack", "qbspike"}))
    return "pass";
  const bool neither_kick_nor_pass = truth_of(play.labels, {"isstplay", "isdropback"}) == false;
  return neither_kick_nor_pass || saw({"handoff", "run", "qbkneel"}) ? "run" : "unknown";
}

/// The league's 2017 season has its orientations a quarter turn off. Sprinters face the way that they run,
/// which shows any such turn.
void square_facing(Tracking& play) {
  constexpr double sprinting = 6;
  Vec2 turn{};
  for (const TrackedPlayer& player : play.players) {
    for (std::size_t frame = 1; frame < player.facing.size(); ++frame) {
      const Vec2 velocity = (player.at(frame) - player.at(frame - 1)) * play.frame_rate;
      const Vec2 facing = player.facing[frame];
      if (glm::length(velocity) > sprinting)
        turn += Vec2(glm::dot(velocity, facing), glm::dot(velocity, left_of(facing)));
    }
  }
  constexpr double convincing = 20 * sprinting;
  if (std::abs(turn.y) < std::max(convincing, 2 * std::abs(turn.x))) return;
  for (TrackedPlayer& player : play.players) {
    for (Vec2& facing : player.facing) facing = left_of(facing) * std::copysign(1.0, turn.y);
  }
}

}  // namespace

Status normalise(Tracking& play) {
  for (TrackedPlayer& player : play.players) identify(player, play.labels);
  std::vector<Club> clubs = clubs_of(play);
  if (clubs.size() != 2) return Error{"the players are not of two teams"};
  const std::optional<bool> first_attacks = has_ball(clubs[0], clubs[1], play.labels);
  if (!first_attacks)
    return Error{"nothing says which team has the ball; put players.csv beside the tracking"};
  const Club& offence = clubs[*first_attacks ? 0 : 1];
  const Club& defence = clubs[*first_attacks ? 1 : 0];

  const bool left = goes_left(play.labels).value_or(offence.x() > defence.x());
  const auto turned = [&](Vec2 yards) {
    return Vec3((left ? field_yards - yards : yards) * metres_per_yard, 0);
  };
  for (Vec3& position : play.ball.path()) position = turned(position);
  for (TrackedPlayer& player : play.players) {
    player.team = same_ignoring_case(player.club, offence.name) ? 0 : 1;
    for (Vec3& position : player.trail.path()) position = turned(position);
    for (Vec2& facing : player.facing) facing *= left ? -1 : 1;
  }
  square_facing(play);

  const Labels ours{{"play_type", std::string(type_of(play))},
                    {"down", std::string(find_label(play.labels, {"down"}))},
                    {"distance", std::string(find_label(play.labels, {"yardstogo"}))},
                    {"offence", offence.name},
                    {"defence", defence.name}};
  for (const auto& [name, value] : ours) {
    if (!value.empty()) play.labels[name] = value;
  }
  return {};
}

std::string_view role_of(std::string_view position) {
  const auto matches = [&](const std::string& name) { return same_ignoring_case(name, position); };
  for (const Role& role : roles) {
    if (matches(role.name) || std::ranges::any_of(role.positions, matches)) return role.name;
  }
  return {};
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
