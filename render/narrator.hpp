#pragma once

#include "datasets/words.hpp"
#include "engine/palette.hpp"

namespace understudy {

/// Puts situations and actions in plain words and small pictures, by the words of their game or their labels.
class Narrator {
 public:
  Narrator(Schema schema, Labels labels);
  /// Of a policy or a recording's editor.
  static Narrator of(const auto& source) { return {source.schema(), source.labels()}; }

  const Schema& schema() const { return schema_; }
  const Labels& labels() const { return labels_; }
  /// Whether it has names for places or circumstances. Without them a sentence says only the action.
  bool has_phrases() const { return !words_->places.empty() || !words_->circumstances.empty(); }

  /// Of a sensor or actuator, such as "how far off the ball is". Without one it is the name.
  std::string label(std::string_view name) const;
  /// Such as "left", "(1.5, -2) m" or "nothing".
  std::string value(const Channel& channel, ValueView values) const;
  /// Such as "passes inside".
  std::string deed(const Actuator& actuator, ValueView values, ValueView situation) const;
  /// Such as "Near the right touchline, under pressure". It may be empty.
  std::string setting(ValueView situation) const;
  /// Both, for that actuator or else for the most telling one that is in use.
  std::string sentence(const Sample& sample, std::string_view actuator = {}) const;
  /// Close up on the agent, with the action as an arrow, in bounds of 16 by 9. It has no shapes if the
  /// schema has no positions.
  Scene vignette(Sample sample, std::string_view actuator = {},
                 const Palette& palette = screen_palette) const;

 private:
  Vec2 origin(ValueView situation) const;
  /// A position, or the position of each in a list.
  std::vector<Vec2> positions(std::string_view sensor, ValueView situation) const;
  bool holds(const Words::Range& range, ValueView situation) const;
  /// Empty if it goes nowhere.
  std::string where_to(const Actuator& actuator, Vec2 value, ValueView situation) const;

  Schema schema_;
  Labels labels_;
  std::shared_ptr<const Words> words_;
};

/// With a capital at its start.
std::string capitalised(std::string words);

}  // namespace understudy
