#pragma once

#include "common/polyline.hpp"
#include "engine/tracked_sport.hpp"
#include "learner/policy.hpp"
#include "playbook/editing/library.hpp"

// Real plays in a playbook.
namespace understudy {

/// How a tracked play differs from a drawn one, in yards for the average player.
struct Likeness {
  std::size_t play = 0;   ///< Its index.
  double formation = 0;   ///< Between where he and his counterpart line up, measured from the ball.
  double routes = 0;      ///< Between their paths over three seconds, each measured from its own start.
  bool mirrored = false;  ///< It is like the drawn play flipped.

  double difference() const { return formation + routes; }
};

/// How often a club did each of a few things, in each situation of one kind.
struct Tendencies {
  struct Count {
    std::size_t times = 0;
    std::size_t of = 0;  ///< The plays on which it could have.
  };
  struct Row {
    std::size_t plays = 0;
    std::vector<Count> counts;  ///< For each column.
  };

  std::string side;  ///< "offence" or "defence".
  std::string by;    ///< Such as "down".
  std::vector<std::string> columns;
  std::map<std::string, Row> rows;
};

/// The part of a game whose plays can be called by name, be given another defence, and be found in its
/// tracking.
struct Scouting {
  /// A route of the tree.
  struct Branch {
    std::string name;
    double depth = 0;  ///< Of its break, in the game's unit.
  };
  /// Players whose ghosts are shown together.
  struct RoleGroup {
    std::string name;
    std::vector<std::string> roles;
  };

  std::vector<RoleGroup> role_groups;
  /// One team's players. Refuses a play whose sides cannot be parted.
  std::vector<Assignment> (*side_of)(const Play& play, int team);

  /// The words of a defensive call, which has at most one of each of the first two.
  std::vector<std::string> fronts, coverages, blitzes;
  Play (*against_call)(const Play& play, std::string_view call);
  Play (*against_defence_of)(const Play& play, const Play& other);

  std::vector<Branch> route_tree;
  Play (*with_branch)(Play play, PlayerId player, std::string_view branch, double depth);
  /// Of a path that is measured from the ball.
  Branch (*branch_like)(const Polyline& path);
  std::vector<std::string> protections;
  Play (*with_protection)(Play play, std::string_view protection);

  /// The whole play as track rules.
  Play (*play_of)(const Tracking& tracked);
  std::size_t (*whistle_frame)(const Tracking& tracked);
  /// The most alike first. Files that the play's rules name are found from `folder`.
  std::vector<Likeness> (*plays_like)(const Play& play, std::span<const Tracking> tracked, int team,
                                      const std::filesystem::path& folder);
  std::vector<Tendencies> (*tendencies)(std::span<const Tracking> plays, std::string_view club);
};

/// Both refuse a game that has no such part.
const Scouting& scouting_of(const Game& game);
inline const Scouting& scouting_of(const Play& play) {
  return scouting_of(game_named(play.game));
}

/// Such as "MIN v NO, 3 & 10, play 4497", as far as the source says.
std::string title_of(const Tracking& play);
/// From the snap to the whistle, as track rules, under a name that says which play it is.
Play editable(Tracking tracked);

/// The `count` tracked plays in which the team is most like the drawn play's, the best first. Their notes say
/// how like.
Library library_like(const Play& play, int team, std::span<const Tracking> tracked, std::size_t count);

/// Whom to learn from.
struct Opponent {
  std::vector<std::string> roles;
  /// Conditions, such as "=KC" for "team" or "<=3" for "distance".
  std::map<std::string, std::string> where;

  TrackingFilter filter() const;
  /// For the policy's file, such as "DB LB team KC down 3".
  std::string name() const;
  std::size_t plays_among(std::span<const Tracking> plays) const;
};

/// What there is to filter on. Each value comes with its number of plays.
struct Survey {
  using Tally = std::map<std::string, std::size_t>;

  Tally clubs;                          ///< For `team=KC`, which picks that club's players.
  std::map<std::string, Tally> labels;  ///< For `down=3` and the like: those with a short list of values.
};

Survey survey_of(std::span<const Tracking> plays);

struct Scouted {
  Policy policy;
  std::size_t plays = 0;  ///< That it was learned from.
  LeftOut left_out;
};

/// Reads the files and folders, and learns from the players whom the filter selects. Refuses if there are
/// none. An exception from the effort's `progress` ends the work, which is how to cancel it. Given a
/// `league` policy, it starts from that and leans toward them.
Scouted scout(const std::vector<std::filesystem::path>& paths, const TrackingFilter& filter,
              const Effort& effort = {}, const Policy* league = nullptr);

}  // namespace understudy
