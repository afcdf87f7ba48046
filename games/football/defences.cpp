#include "games/football/defences.hpp"

#include <algorithm>
#include <sstream>

#include <glm/common.hpp>

#include "common/pairing.hpp"
#include "common/refusal.hpp"
#include "games/football/coverages.hpp"
#include "games/football/lines.hpp"
#include "games/football/written.hpp"

// Lengths here are yards from the ball: x is downfield and y is to the offence's left.
namespace understudy::football {
namespace {

using Side = std::vector<Assignment>;

/// Each stands about where he does before any coverage is called.
Side personnel_of(const std::string& front, const Look& look) {
  Side side;
  const auto add = [&](const char* name, const char* role, double x, double y) {
    side.push_back({.name = name, .team = 1, .role = role, .at = {x, y}});
  };
  const double strong = look.strong;
  if (front == "3-4") {
    for (const auto& [name, y] : {std::pair("RE", 2.8), {"NT", 0}, {"LE", -2.8}}) add(name, "DL", 1, y);
    add("JACK", "LB", 1.3, -5.5 * strong);
  } else {
    for (const auto& [name, y] : {std::pair("RE", 3.7), {"RDT", 1.2}, {"LDT", -1.2}, {"LE", -3.7}})
      add(name, "DL", 1, y);
  }
  const bool extra_back = front == "nickel" || front == "dime";
  add("RCB", "DB", 6, look.over(1, 0, 7));
  add("LCB", "DB", 6, look.over(-1, 0, 7));
  add(extra_back ? "NB" : "SAM", extra_back ? "DB" : "LB", 4.5, look.over(strong, 1, 5));
  add("MIKE", "LB", 4.5, strong);
  add(front == "dime" ? "DIME" : "WILL", front == "dime" ? "DB" : "LB", 4.5, -3 * strong);
  add("SS", "DB", 9, 6 * strong);
  add("FS", "DB", 12, -3 * strong);
  return side;
}

/// The place that he would have in a 4-3.
std::string_view post_of(const Assignment& defender) {
  return defender.name == "NB" ? "SAM" : defender.name == "DIME" ? "WILL" : std::string_view(defender.name);
}

class DefenceMaker {
 public:
  DefenceMaker(const Play& play, const DefensiveCall& call)
      : look_(play),
        deepest_(lines::end / metres_per_yard - 2 - play.ball.at.x),
        late_snap_(snap_time(play) > 0),
        as_drawn_(call.front == "as-drawn"),
        jobs_(jobs_in(call.coverage, look_)),
        side_(as_drawn_ ? side_of(play, 1)
                        : personnel_of(!call.front.empty() ? call.front
                                       : look_.three_wide  ? "nickel"
                                                           : "4-3",
                                       look_)) {
    for (Assignment& defender : side_) {
      defender.steps.clear();
      if (defender.role == "DL") rush(defender);
    }
    // A three-man line brings its fourth rusher off the weak edge.
    if (std::ranges::count(side_, "DL", &Assignment::role) == 3) send("JACK", {1, -5.5 * look_.strong});
    const double strong = look_.strong;
    for (const std::string& blitz : call.blitzes) {
      if (blitz == "mike-blitz") send("MIKE", {3.5, 0});
      if (blitz == "will-blitz") send("WILL", {3, -5 * strong});
      if (blitz == "edge-blitz") send("SAM", {2, 6.5 * strong});
      if (blitz == "corner-blitz") send(strong > 0 ? "LCB" : "RCB", {2, -11 * strong});
      if (blitz == "safety-blitz") send("SS", {5, 4 * strong});
    }
    share_out();
  }

  Side side() && { return std::move(side_); }

 private:
  Vec2 tidy(Vec2 point) const { return glm::round(Vec2(std::min(point.x, deepest_), point.y) * 10.0) / 10.0; }

  void give(Assignment& defender, WrittenRule rule) const {
    if (late_snap_) defender.steps.push_back({wait_for("snap")});
    // All but the line take a moment to read the play. In man coverage, the rule's lag is that moment.
    if (rule.type != "cover" && defender.role != "DL")
      defender.steps.push_back({hold(defender.role == "LB" && rule.type == "zone" ? 0.3 : 0.2)});
    defender.steps.push_back({std::move(rule)});
  }

  void rush(Assignment& defender) const { give(defender, aimed("pursue", "ball")); }

  std::vector<Assignment*> unassigned() {
    std::vector<Assignment*> free;
    for (Assignment& defender : side_) {
      if (defender.steps.empty()) free.push_back(&defender);
    }
    return free;
  }

  /// The one of that post, or else whoever is nearest to where he blitzes from.
  void send(std::string_view post, Vec2 from) {
    const std::vector<Assignment*> free = unassigned();
    if (free.empty()) return;
    Assignment& blitzer = *std::ranges::min(free, {}, [&](const Assignment* defender) {
      return post_of(*defender) == post ? 0 : 1 + glm::distance(defender->at, from);
    });
    if (!as_drawn_) blitzer.at = tidy(from);
    rush(blitzer);
  }

  /// Short of players, it gives up a zone underneath before a man or a deep zone.
  void share_out() {
    const std::vector<Assignment*> free = unassigned();
    const auto pairs = best_pairing(free.size(), jobs_.size(), [&](std::size_t who, std::size_t what) {
      const Job& job = jobs_[what];
      const bool usual = !as_drawn_ && post_of(*free[who]) == job.usually;
      const double need = job.man != nullptr ? 2000 : job.deep() ? 1000 : 0;
      return 2000 - need + (usual ? 0 : 10 + glm::distance(free[who]->at, job.at)) +
             (job.deep() && free[who]->role != "DB" ? 30 : 0);
    });
    std::vector<Job*> underneath;
    for (const std::optional<std::size_t>& job : pairs) {
      if (job && jobs_[*job].underneath()) underneath.push_back(&jobs_[*job]);
    }
    if (std::ssize(underneath) < std::ranges::count_if(jobs_, &Job::underneath)) spread(underneath);
    for (std::size_t who = 0; who < free.size(); ++who)
      pairs[who] ? take(jobs_[*pairs[who]], *free[who]) : rush(*free[who]);
  }

  /// Those who are left underneath split the width between them.
  void spread(std::vector<Job*>& zones) const {
    constexpr double width = 36;
    std::ranges::sort(zones, {}, [](const Job* job) { return job->landmark.y; });
    for (double place = 0.5; Job* job : zones) {
      job->landmark.y = look_.middle + width * (place++ / static_cast<double>(zones.size()) - 0.5);
      job->radius += 1;
    }
  }

  void take(const Job& job, Assignment& defender) const {
    if (!as_drawn_) defender.at = tidy(job.at);
    if (job.man == nullptr) {
      const std::vector path{tidy(tidy(job.landmark) - defender.at)};
      return give(defender, {"zone", {{"path", path}, {"radius", job.radius}}});
    }
    // He lets a receiver come to him, and does not charge one who is still in the backfield.
    const double distance = job.man->at.x < -3 ? 3 : 1.5;
    give(defender, aimed("cover", job.man->name, {{"distance", distance}, {"closing", 1.5}, {"lag", 0.2}}));
  }

  Look look_;
  double deepest_;  ///< That is still on the field.
  bool late_snap_;
  bool as_drawn_;
  std::vector<Job> jobs_;
  Side side_;
};

}  // namespace

const std::vector<std::string>& fronts() {
  static const std::vector<std::string> names{"4-3", "3-4", "nickel", "dime", "as-drawn"};
  return names;
}

const std::vector<std::string>& coverages() {
  static const std::vector<std::string> names{"cover-0", "cover-1", "cover-2", "cover-3", "cover-4"};
  return names;
}

const std::vector<std::string>& blitzes() {
  static const std::vector<std::string> names{"mike-blitz", "will-blitz", "edge-blitz", "corner-blitz",
                                              "safety-blitz"};
  return names;
}

DefensiveCall DefensiveCall::of(std::string_view words) {
  DefensiveCall call;
  std::istringstream stream(lower_case(words));
  std::string coverage;
  for (std::string word; stream >> word;) {
    word = word == "man" ? "cover-1" : word == "zone" ? "cover-3" : word;
    const auto among = [&](const std::vector<std::string>& names) {
      return std::ranges::count(names, word) > 0;
    };
    if (among(football::blitzes())) {
      if (!among(call.blitzes)) call.blitzes.push_back(word);
      continue;
    }
    if (!among(fronts()) && !among(coverages())) {
      throw Refusal(formatted(
          "there is no defence '{}'; choose a coverage ({}), and if you like a front ({}) and blitzes ({})",
          word, one_of(coverages()), one_of(fronts()), one_of(football::blitzes())));
    }
    std::string& part = among(fronts()) ? call.front : coverage;
    if (!part.empty()) throw Refusal(formatted("a defence cannot be both {} and {}; choose one", part, word));
    part = word;
  }
  if (!coverage.empty()) call.coverage = coverage;
  return call;
}

std::string DefensiveCall::words() const {
  std::string words = front.empty() ? coverage : front + " " + coverage;
  for (const std::string& blitz : blitzes) words += " " + blitz;
  return words;
}

std::vector<Assignment> defence_for(const Play& play, const DefensiveCall& call) {
  return DefenceMaker(play, call).side();
}

}  // namespace understudy::football
