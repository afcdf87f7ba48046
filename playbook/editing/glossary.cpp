#include "playbook/editing/glossary.hpp"

#include <algorithm>
#include <array>

#include <glm/common.hpp>

#include "render/narrator.hpp"

namespace understudy {
namespace {

struct Entry {
  std::string_view rule;  ///< Empty for any.
  std::string_view parameter;
  std::string_view label;
  std::string_view about;
};

constexpr auto entries = std::to_array<Entry>({
    {"block", "angle", "Angle", "At 180 he drives his man straight back; more turns him to the left"},
    {"cover", "distance", "Distance", "How much nearer his own goal he stays than his man"},
    {"cover", "closing", "Closing limit", "The most at which he makes up ground; low for off coverage"},
    {"leverage", "side", "Side", "Inside is towards where the ball was spotted"},
    {"leverage", "distance", "Distance", "How far to that side of his man he keeps, at least"},
    {"avoid", "distance", "Distance", "How far he stays from that player"},
    {"shadow", "match", "Level in", "The way in which he keeps level; he holds his ground the other way"},
    {"zone", "radius", "Reach", "Receivers further than this from his landmark are someone else's"},
    {"zone", "cushion", "Cushion", "How much nearer his own goal he stays than the receivers"},
    {"zone", "speed", "Drop speed", "He runs faster than this only to keep up with a receiver"},
    {"zone", "reaction", "Reaction", "From a throw or a hand-off until he goes for the ball"},
    {"route", "end", "At the end", "He stops, settles in the space that he finds, or runs on"},
    {"protect", "slide", "Slide", "The side to which he looks first for a rusher"},
    {"throw", "target", "First read", "The receiver whom he looks at first"},
    {"throw", "second", "Second read", ""},
    {"throw", "third", "Third read", ""},
    {"throw", "fourth", "Fourth read", ""},
    {"throw", "after", "Starts after",
     "How long he waits before his first read. Without it he waits for that receiver's break"},
    {"throw", "read", "Each read", "How long he looks at a receiver before he looks at the next too"},
    {"throw", "hold", "Holds for", "After this he takes the most open receiver, or throws the ball away"},
    {"throw", "room", "Open by", "How much room a receiver needs, at the catch, to count as open"},
    {"learned", "fallback", "When unsure", "The rule that plays while the policy's quality is too low"},
    {"learned", "min_quality", "Unsure below",
     "Quality is the chance that the teacher would have done the same"},
    {"learned", "pursuit", "To the ball by",
     "Whether a defender goes for a pass or a runner as his policy does, or by a scripted instinct"},
    {"run", "after", "After pass",
     "He sets off as that pass is played, or at once for 0. Left alone, he times his own run"},
    {"mark", "distance", "Distance", "How far from his man he stays"},
    {"shape", "slide", "Slides by", "The share of the ball's movement that he follows"},
    {"", "touch", "On the ball", "How long he has it before he kicks it. At 0 he plays it first time"},
    {"", "speed", "Speed limit", "The fastest that he runs"},
    {"", "seconds", "For", "Then he goes on to his next step"},
    {"", "until", "Until", "When this happens he goes on to his next step"},
});

}  // namespace

Term term_for(const RuleType& type, const Parameter& parameter) {
  for (const Entry& entry : entries) {
    if (entry.parameter == parameter.name && (entry.rule.empty() || entry.rule == type.name)) {
      return {std::string(entry.label), std::string(entry.about)};
    }
  }
  return {worded(parameter.name)};
}

Vec2 usual_range(const Parameter& parameter) {
  using enum Parameter::Quantity;
  Vec2 range(parameter.least, parameter.most);
  if (parameter.quantity == length) range = {0, std::max(6.0, std::round(3 * parameter.usual.value_or(0)))};
  if (parameter.quantity == speed) range = {0, 11};
  if (parameter.quantity == time) range = {0, 5};
  if (parameter.quantity == angle) range = {90, 270};
  if (parameter.name == "after" && parameter.quantity == plain) range = {0, 10};
  return glm::clamp(range, parameter.least, parameter.most);
}

std::string worded(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return capitalised(words);
}

}  // namespace understudy
