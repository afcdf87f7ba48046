#include "render/narrator.hpp"

#include <cmath>

#include "common/refusal.hpp"
#include "engine/artist.hpp"
#include "render/layout.hpp"
#include "render/picture.hpp"

namespace understudy {
namespace {

bool is_planar(const Channel& channel) {
  return (channel.kind == Kind::point || channel.kind == Kind::vector) && channel.size == 2;
}

/// Views make a narrator on each frame, so the last text that was read is kept. A label that a game wrote
/// wrongly must not keep its policy from being looked at.
std::shared_ptr<const Words> words_of(const Schema& schema, const Labels& labels) {
  thread_local std::string last_text;
  thread_local auto last = std::make_shared<const Words>();
  const Game* game = game_with(schema, labels);
  const std::string text = game != nullptr ? std::string(game->info.words) : label_in(labels, words_label);
  if (std::exchange(last_text, text) == text) return last;
  try {
    return last = std::make_shared<const Words>(Words::parse(text, "label"));
  } catch (const Refusal&) {
    return last = std::make_shared<const Words>();
  }
}

}  // namespace

Narrator::Narrator(Schema schema, Labels labels)
    : schema_(std::move(schema)), labels_(std::move(labels)), words_(words_of(schema_, labels_)) {}

std::string Narrator::label(std::string_view name) const {
  const auto found = words_->labels.find(name);
  if (found != words_->labels.end()) return found->second;
  std::string words(name);
  if (has_phrases()) std::ranges::replace(words, '_', ' ');
  return words;
}

std::string Narrator::value(const Channel& channel, ValueView values) const {
  constexpr std::size_t most_numbers = 6;
  if (std::isnan(values[0]) || (channel.kind == Kind::target && values[0] == no_target)) return "nothing";
  const auto whole = [&] { return static_cast<std::size_t>(values[0]); };
  if (channel.kind == Kind::category) return channel.categories[whole()];
  if (channel.kind == Kind::flag || channel.kind == Kind::button) return values[0] != 0 ? "yes" : "no";
  if (channel.kind == Kind::entities) return counted(whole(), "row");
  if (channel.kind == Kind::target) return formatted("row {}", whole());
  std::string numbers;
  for (const float value : values.first(std::min(values.size(), most_numbers)))
    numbers += formatted("{}{:.3g}", numbers.empty() ? "" : ", ", std::abs(value) < 1e-6F ? 0 : value);
  if (values.size() > 1) numbers = "(" + numbers + (values.size() > most_numbers ? ", …)" : ")");
  const auto unit = words_->units.find(channel.name);
  return unit != words_->units.end() ? numbers + " " + unit->second : numbers;
}

Vec2 Narrator::origin(ValueView situation) const {
  const Sensor* own = schema_.sensor(schema_.spec().origin);
  return own != nullptr ? vector_of(own->in(situation)) : Vec2{};
}

std::vector<Vec2> Narrator::positions(std::string_view name, ValueView situation) const {
  const Sensor* sensor = schema_.sensor(name);
  if (sensor == nullptr) return {};
  const auto placed = [&](const Sensor& field, ValueView values) {
    return vector_of(field.in(values)) + (field.anchor ? Vec2{} : origin(situation));
  };
  if (sensor->kind == Kind::vector) return {placed(*sensor, situation)};
  const auto field = std::ranges::find(sensor->fields, Kind::vector, &Sensor::kind);
  if (field == sensor->fields.end()) return {};
  const EntityRows rows = schema_.rows(*sensor, situation);
  std::vector<Vec2> all(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) all[row] = placed(*field, rows[row]);
  return all;
}

bool Narrator::holds(const Words::Range& range, ValueView situation) const {
  const Sensor* sensor = schema_.sensor(range.sensor);
  if (sensor == nullptr || range.component.value_or(0) >= sensor->size) return false;
  double reading = sensor->in(situation)[range.component.value_or(0)];
  if (std::isnan(reading)) return false;
  if (!range.category.empty()) return value(*sensor, sensor->in(situation)) == range.category;
  if (!range.component && (sensor->kind == Kind::vector || sensor->kind == Kind::entities)) {
    reading = INFINITY;
    for (const Vec2 place : positions(range.sensor, situation))
      reading = std::min(reading, glm::distance(place, origin(situation)));
  }
  return reading >= range.low && reading <= range.high;
}

std::string Narrator::setting(ValueView situation) const {
  std::string said;
  const auto say_one = [&](const Words::Phrases& phrases) {
    const auto first = std::ranges::find_if(phrases, [&](const Words::Phrase& phrase) {
      return std::ranges::all_of(phrase.when,
                                 [&](const Words::Range& range) { return holds(range, situation); });
    });
    if (first != phrases.end()) said += (said.empty() ? "" : ", ") + first->name;
  };
  say_one(words_->places);
  std::ranges::for_each(words_->circumstances, say_one);
  return capitalised(said);
}

std::string Narrator::where_to(const Actuator& actuator, Vec2 value, ValueView situation) const {
  const Vec2 self = origin(situation);
  const Vec2 way = actuator.kind == Kind::point ? value - self : value;
  double nearest = actuator.kind == Kind::point ? actuator.tolerance / 2 : 0;
  std::string said;
  for (const auto& [sensor, words] : words_->landmarks) {
    for (const Vec2 place : positions(sensor, situation)) {
      // One that he already stands on says nothing of where he is going.
      if (!(glm::distance(place, value) < std::min(nearest, glm::length(way)))) continue;
      nearest = glm::distance(place, value);
      said = words;
    }
  }
  if (!said.empty() || glm::length(way) <= actuator.tolerance * (actuator.kind == Kind::point ? 0.75 : 0.33))
    return said;
  const std::string& along = words_->directions[way.x > 0 ? 0 : 2];
  std::string across = words_->directions[way.y > 0 ? 1 : 3];
  if (const double off = self.y - words_->middle.value_or(self.y); std::abs(off) > 1.5 * actuator.tolerance)
    across = off * way.y < 0 ? "inside" : "outside";
  if (std::abs(way.x) > 2 * std::abs(way.y)) return along;
  return std::abs(way.y) > 2 * std::abs(way.x) ? across : along + " and " + across;
}

std::string Narrator::deed(const Actuator& actuator, ValueView values, ValueView situation) const {
  const auto verb = words_->actions.find(actuator.name);
  if (verb == words_->actions.end()) return label(actuator.name) + ": " + value(actuator, values);
  const bool rests = std::isnan(values[0]) || (actuator.kind == Kind::button && values[0] == 0);
  if (rests)
    return actuator.available_when.empty() && is_planar(actuator) ? words_->idle
                                                                  : "no " + label(actuator.name);
  std::string said = verb->second;
  const std::size_t slot = said.find("{}");
  if (slot == std::string::npos) return said;
  const std::string how =
      is_planar(actuator) ? where_to(actuator, vector_of(values), situation) : value(actuator, values);
  return how.empty() ? words_->idle : said.replace(slot, 2, how);
}

std::string Narrator::sentence(const Sample& sample, std::string_view name) const {
  const Actuator* told = schema_.actuator(name);
  // A kick says more than the running that goes with it, and comes later in a schema.
  for (const Actuator& actuator : name.empty() ? schema_.actuators() : std::span<const Actuator>()) {
    const bool named = words_->actions.empty() || words_->actions.contains(actuator.name);
    if (told == nullptr || (named && !same_values(actuator.in(sample.action), actuator.rest)))
      told = &actuator;
  }
  const std::string where = setting(sample.situation);
  const std::string what = deed(*told, told->in(sample.action), sample.situation);
  return where.empty() ? what : where + ": " + what;
}

Scene Narrator::vignette(Sample sample, std::string_view name, const Palette& palette) const {
  constexpr double radii_across = 36;
  for (const Actuator& actuator : schema_.actuators()) {
    // A speed or the like draws no arrow, and the move needs it.
    if (!name.empty() && actuator.name != name && is_planar(actuator))
      std::ranges::copy(actuator.rest, sample.action.begin() + actuator.offset);
  }
  Scene picture = picture_of(schema_, sample, labels_, {.palette = palette});
  Scene small{{{}, {16, 9}}, palette.background};
  if (picture.shapes.empty()) return small;
  if (const Game* game = game_with(schema_, labels_)) {
    const World world = glimpse_of(*game, schema_, sample);
    const Vec2 self = world.players[0].position;
    Action action(game->schema());
    action.assign(sample.action);
    const Intent intent = game->intent_of(action, world, 0);
    Vec2 half = radii_across / 2 * game->artist().player_radius() * Vec2(1, 9.0 / 16);
    if (picture.upright) half = {half.y, half.x};
    const Vec2 to = intent.strike ? intent.strike->aim : intent.destination.value_or(self);
    // It leans towards where he is going, and stays on the field.
    const Vec2 wanted = self + glm::clamp((to - self) / 2.0, -0.65 * half, 0.65 * half);
    const Vec2 slack = glm::max(picture.bounds.size() / 2.0 - half, 0.0);
    Vec2 middle = glm::clamp(wanted, picture.bounds.centre() - slack, picture.bounds.centre() + slack);
    middle = glm::clamp(middle, self - 0.8 * half, self + 0.8 * half);
    picture.bounds = {middle - half, middle + half};
  }
  inset(picture, small.bounds, small);
  return small;
}

std::string capitalised(std::string words) {
  if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  return words;
}

}  // namespace understudy
