#include "cli/situations.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "datasets/json.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::json;

void round_numbers(Json& value) {
  if (value.is_number_float()) value = std::stod(formatted("{:.3g}", value.get<double>()));
  if (!value.is_structured()) return;
  for (Json& item : value) round_numbers(item);
}

}  // namespace

void SituationSource::add_options(Command& command) {
  Command source{*command.app.add_option_group("Situation")->require_option(1)};
  source.option("--situation", text, "As JSON: {\"SENSOR\": value}");
  CLI::Option* from = source.repeatable("--from", inputs.files,
                                        "A recording to take it from, or anything else that learn takes");
  command.option("--episode", episode, "The episode's id [the first]")->needs(from);
  command.option("--time", time, "Seconds; the nearest sample is taken")->needs(from);
  add_reading_options(command, inputs);
}

Situation SituationSource::load(const Schema& schema) const {
  Situation situation(schema);
  if (inputs.files.empty()) {
    at_place("--situation", [&] { read_situation(parse_json(text), situation); });
    return situation;
  }
  const Recording read = load_situations(inputs, schema);
  const std::filesystem::path& recording = inputs.files[0];
  const auto found = std::ranges::find_if(read.episodes, [&](const Episode& each) {
    return !each.samples.empty() && (episode.empty() || each.id == episode);
  });
  if (found == read.episodes.end())
    throw Refusal(recording.string() + ": it has no episode " + in_quotes(episode));
  if (time > found->samples.back().time + 1) {
    throw Refusal(formatted("{}: episode {} ends at {:.1f} s, before --time", recording.string(),
                            in_quotes(found->id), found->samples.back().time));
  }
  situation.assign(std::ranges::min_element(found->samples, {}, [&](const Sample& s) {
                     return std::abs(s.time - time);
                   })->situation);
  return situation;
}

Json moment_json(const Schema& schema, const Moment& moment) {
  return {{"recording", moment.recording},
          {"episode", moment.episode},
          {"time", moment.sample.time},
          {"mirrored", moment.mirrored},
          {"distance", widened(moment.distance)},
          {"situation", situation_json(schema, moment.sample.situation)},
          {"action", action_json(schema, moment.sample.action)}};
}

std::string moment_text(const Schema& schema, const Moment& moment) {
  return formatted("{}, episode {} at {:.1f} s{}, distance {:.2f}: {}", moment.recording, moment.episode,
                   moment.sample.time, moment.mirrored ? ", mirrored" : "", moment.distance,
                   brief(action_json(schema, moment.sample.action)));
}

std::string brief(Json value) {
  round_numbers(value);
  return json_text(value);
}

}  // namespace understudy::cli
