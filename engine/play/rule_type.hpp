#pragma once

#include <any>
#include <cstdint>
#include <filesystem>
#include <map>

#include "engine/game.hpp"
#include "engine/play/play.hpp"

namespace understudy {

/// Something that a coach can set on a rule.
struct Parameter {
  enum class Kind : std::uint8_t { number, target, event, signal, choice, file, path, rule, step };
  enum class Quantity : std::uint8_t { plain, length, speed, time, angle };

  std::string name;
  Kind kind = Kind::number;
  bool required = false;
  bool ends_rule = false;  ///< A rule that has such parameters goes on for ever unless one is set.
  double least = 0;
  double most = 0;
  std::vector<std::string> choices;  ///< The first is the default.
  Quantity quantity = Quantity::plain;
  std::optional<double> usual;  ///< A number's default, in the simulator's units, if it has one.

  /// Whether a play gives it in the game's unit of length.
  bool spatial() const { return quantity == Quantity::length || quantity == Quantity::speed; }

  static Parameter number(std::string name, double least, double most, std::optional<double> usual = {},
                          Quantity quantity = Quantity::plain);
  static Parameter length(std::string name, double least, double most, double usual_metres);
  static Parameter choice(std::string name, std::vector<std::string> choices);
  static Parameter path(std::string name);
  static Parameter target();
  static Parameter speed();
  static Parameter seconds();
  static Parameter until();
  /// How long he has the ball before he kicks it.
  static Parameter touch(double usual_seconds);
};

/// Null unless it is set, and to a `T`.
template <class T>
const T* setting_of(const WrittenRule& rule, std::string_view name) {
  const auto found = rule.settings.find(name);
  return found == rule.settings.end() ? nullptr : std::get_if<T>(&found->second);
}

/// What the rules of one play share while they are made.
struct Workshop {
  const Game& game;
  std::filesystem::path folder;  ///< That the play's files are named from.
  std::map<std::filesystem::path, std::any>& loaded;
};

/// A checked rule's settings, in the simulator's units.
class Parameters {
 public:
  Parameters(const WrittenRule& written, Workshop& workshop) : written_(written), workshop_(workshop) {}

  const std::string& type() const { return written_.type; }
  const Game& game() const { return workshop_.game; }
  bool has(std::string_view name) const { return written_.settings.contains(name); }
  /// One of its type's numbers, as set or else its default. One with no default is a limit, and is infinite.
  double number(std::string_view name) const;
  /// Empty if not set.
  std::string text(std::string_view name) const;
  std::vector<Vec2> path(std::string_view name) const;
  Cloned<Rule> rule(std::string_view name) const;
  /// Empty if not set.
  RuleStep step(std::string_view name) const;

  /// What `load` makes of the named file, which is read once however many rules name it.
  template <class Load>
  auto file(std::string_view name, const Load& load) const {
    const std::filesystem::path file = (workshop_.folder / text(name)).lexically_normal();
    std::any& loaded = workshop_.loaded[file];
    if (!loaded.has_value()) loaded = load(file);
    return std::any_cast<decltype(load(file))>(loaded);
  }

 private:
  const WrittenRule& written_;
  Workshop& workshop_;
};

struct RuleType {
  std::string name;
  std::string about;  ///< What he does, in a sentence for a coach.
  std::string game;   ///< The only one in which it can be played. Empty for any.
  std::vector<Parameter> parameters;
  bool adjusts = false;     ///< In parallel, it alters what the other rule wants.
  bool tasks_only = false;  ///< It means nothing outside a team play.
  bool needs_ball = false;  ///< It throws, kicks or dribbles the ball.
  Cloned<Rule> (*make)(const Parameters& given) = nullptr;

  bool kicks() const { return needs_ball && !adjusts && find_named(parameters, "path") == nullptr; }
};

/// The `make` of a rule that is constructed from its Parameters.
template <class Made>
Cloned<Rule> make_rule(const Parameters& given) {
  return std::make_unique<Made>(given);
}

/// A checked step's rules, with the leader first.
RuleStep make_step(const WrittenStep& written, Workshop& workshop);

/// Call once from the rule's own file: `const bool registered = register_rule({...});`
bool register_rule(RuleType type);
/// Refuses an unknown name, listing the known ones.
const RuleType& rule_type(std::string_view name);
/// In order of name.
std::vector<const RuleType*> rule_types();

}  // namespace understudy
