#pragma once

#include "playbook/scouting.hpp"
#include "viewer/page.hpp"
#include "viewer/playbook/workbench.hpp"

namespace understudy::viewer {

/// Learns a policy for the cast from a folder of tracking, filtered to an opponent or a situation.
class ScoutingForm {
 public:
  struct Learned {
    std::filesystem::path file;
    std::size_t plays = 0;
    std::vector<std::string> players;  ///< By name, as the play may have been edited meanwhile.
    std::size_t tick = 0;
    bool draft = false;  ///< A better one will follow.
  };

  /// `policies` are those that a new one may start from.
  void draw(const Workbench& bench, const std::vector<std::filesystem::path>& policies, Desk& desk);
  std::optional<Learned> take();
  bool reading() const { return reading_.running(); }
  bool learning() const { return learning_.running(); }
  double progress() const { return learning_.progress(); }

 private:
  struct Folder {
    std::filesystem::path folder;
    TrackingSet set;
    Survey survey;
  };
  /// A condition on a column, with its words.
  using Conditions = std::vector<std::pair<std::string, std::string>>;

  void read(const std::filesystem::path& folder);
  void draw_condition(const std::string& label, const std::string& column, const Conditions& conditions);
  void draw_conditions();
  void draw_tendencies();
  void learn(const Workbench& bench, const std::filesystem::path& league);

  bool recalled_ = false;
  Job<Folder> reading_;
  std::optional<Folder> tracking_;
  Opponent opponent_;
  std::optional<std::size_t> matching_;  ///< Plays, once they have been counted.
  std::string scouted_;                  ///< The club whose tendencies these are.
  std::vector<Tendencies> tendencies_;
  std::size_t league_ = 0;  ///< Among the policies, from 1.
  Job<Learned> learning_;
  std::future<Learned> draft_;
};

}  // namespace understudy::viewer
