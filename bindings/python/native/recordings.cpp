#include <algorithm>

#include "bindings/python/native/values.hpp"
#include "core/conform.hpp"
#include "datasets/inputs.hpp"
#include "datasets/recording_file.hpp"
#include "engine/tracked_sport.hpp"
#include "recorder/recorder.hpp"

namespace understudy::python {
namespace {

template <class T>
using Lazy = nb::typed<nb::sequence, T>;

/// Each item is made when it is asked for, so that one costs no more than itself.
template <class Make>
auto lazy_sequence(std::size_t length, Make make) {
  const nb::object type = nb::module_::import_("understudy._sequence").attr("LazySequence");
  return nb::borrow<Lazy<decltype(make(0))>>(type(length, nb::cpp_function(std::move(make))));
}

/// A recording's episodes never change, and new ones go last.
struct EpisodeView {
  nb::object owner;
  const Recording* recording;
  std::size_t index;

  const Schema& schema() const { return recording->schema; }
  const Episode& episode() const { return recording->episodes[index]; }

  auto each(auto convert) const {
    return lazy_sequence(episode().samples.size(), [view = *this, convert](std::size_t at) {
      return convert(view.schema(), view.episode().samples.at(at));
    });
  }

  /// A row for each sample. NaN stands for no value, and categories are their indices.
  Named columns(const auto& channels, Values Sample::* member) const {
    Named table;
    for (const Channel& channel : channels) {
      if (channel.kind == Kind::entities) continue;
      Values values;
      for (const Sample& sample : episode().samples)
        std::ranges::copy(channel.in(sample.*member), std::back_inserter(values));
      table[channel.name.c_str()] = array_of(values, {episode().samples.size(), channel.size});
    }
    return table;
  }
};

/// Records to a journal, and learns nothing.
struct Scribe {
  Scribe(OpenJournal& open, double tick_seconds)
      : journal(open.get()),
        recorder(*journal, {tick_seconds}),
        seen(journal->schema()),
        done(journal->schema()) {}

  std::shared_ptr<Journal> journal;
  Recorder recorder;
  Situation seen;
  Action done;
};

void add_episode(Recording& recording, const std::vector<Named>& situations,
                 const std::vector<Named>& actions, double tick_seconds, const Labels& labels) {
  if (situations.size() != actions.size()) throw Refusal("there must be one action for each situation");
  Episode episode{.labels = labels};
  std::size_t number = recording.episodes.size();
  do episode.id = std::to_string(number++);
  while (std::ranges::count(recording.episodes, episode.id, &Episode::id) > 0);
  Situation seen(recording.schema);
  Action done(recording.schema);
  for (std::size_t step = 0; step < actions.size(); ++step) {
    fill(seen, situations[step]);
    fill(done, actions[step]);
    const Status sensed = seen.check();
    if (const Status fits = sensed ? done.check(seen) : sensed; !fits)
      throw Refusal("step " + std::to_string(step) + ": " + fits.error().message);
    episode.samples.push_back({static_cast<double>(step) * tick_seconds, seen.values(), done.values()});
  }
  recording.episodes.push_back(std::move(episode));
}

Recording load(const std::filesystem::path& path, bool unshifted, std::vector<std::string> actions,
               std::vector<std::string> roles, std::vector<std::string> where) {
  return load_inputs({.files = {path},
                      .roles = std::move(roles),
                      .where = std::move(where),
                      .columns = {.actions = std::move(actions)},
                      .unshifted = unshifted,
                      .samples_of = samples_of});
}

void save(const Recording& recording, const std::filesystem::path& path, bool replace) {
  write_recording(path, recording, force_of(replace));
}

void bind_journals(nb::module_& module) {
  nb::class_<OpenJournal>(module, "Journal", "A crash-safe recording. It resumes a file that exists.")
      .def(nb::new_([](const std::filesystem::path& path, const Schema& schema, const Labels& labels) {
             return OpenJournal{must(Journal::open(path, schema, labels))};
           }),
           "path"_a, "schema"_a, "labels"_a = nb::dict())
      .def(
          "sync", [](OpenJournal& open) { must(open.get()->sync()); },
          "Waits until the disk has all that was handed over.")
      .def(
          "close",
          [](OpenJournal& open) {
            if (const auto closing = std::exchange(open.journal, nullptr)) must(closing->sync());
          },
          "The file stays open for as long as an agent records to it.");

  nb::class_<Scribe>(module, "Recorder", "Records one agent's ticks to a journal, without learning.")
      .def(nb::init<OpenJournal&, double>(), "journal"_a, "tick_seconds"_a = 1.0 / 60)
      .def(
          "tick",
          [](Scribe& scribe, const Named& situation, const Named& action, float reward) {
            fill(scribe.seen, situation);
            fill(scribe.done, action);
            must(scribe.recorder.tick(scribe.seen, scribe.done, {.reward = reward}));
          },
          "situation"_a, "action"_a, "reward"_a = 0.0)
      .def(
          "end_episode",
          [](Scribe& scribe, bool terminated, const std::optional<Named>& final_situation) {
            if (final_situation) fill(scribe.seen, *final_situation);
            must(scribe.recorder.end_episode(terminated ? Ending::terminated : Ending::truncated,
                                             final_situation ? &scribe.seen : nullptr));
          },
          "terminated"_a = true, "final_situation"_a = nb::none());
}

}  // namespace

void bind_recordings(nb::module_& module) {
  using View = EpisodeView;
  nb::class_<View>(module, "Episode", "One agent's unbroken run of samples.")
      .def("__len__", [](const View& view) { return view.episode().samples.size(); })
      .def_prop_ro("id", [](const View& view) { return view.episode().id; })
      .def_prop_ro("labels", [](const View& view) { return view.episode().labels; })
      .def_prop_ro("terminated", [](const View& view) { return view.episode().ending == Ending::terminated; })
      .def_prop_ro(
          "times",
          [](const View& view) {
            return view.each([](const Schema& /*schema*/, const Sample& sample) { return sample.time; });
          })
      .def_prop_ro(
          "rewards",
          [](const View& view) {
            return view.each([](const Schema& /*schema*/, const Sample& sample) { return sample.reward; });
          })
      .def_prop_ro("situations",
                   [](const View& view) {
                     return view.each([](const Schema& schema, const Sample& sample) {
                       return situation_dict(schema, sample.situation);
                     });
                   })
      .def_prop_ro("actions",
                   [](const View& view) {
                     return view.each([](const Schema& schema, const Sample& sample) {
                       return action_dict(schema, sample.action);
                     });
                   })
      .def_prop_ro(
          "sensor_arrays",
          [](const View& view) { return view.columns(view.schema().sensors(), &Sample::situation); },
          "An array for each sensor but entity lists, with a row a sample. Categories are indices.")
      .def_prop_ro("actuator_arrays",
                   [](const View& view) { return view.columns(view.schema().actuators(), &Sample::action); });

  nb::class_<Recording>(module, "Recording", "Episodes of one schema.")
      .def(nb::init<Schema, Labels>(), "schema"_a, "labels"_a = nb::dict())
      .def_static(
          "load", &load, "path"_a, "unshifted"_a = false, "actions"_a = nb::tuple(), "roles"_a = nb::tuple(),
          "where"_a = nb::tuple(), Unhurried(),
          "From any file or folder that 'understudy import' takes. The other arguments are its options.")
      .def("save", &save, "path"_a, "replace"_a = false)
      .def_ro("schema", &Recording::schema)
      .def_ro("labels", &Recording::labels)
      .def_prop_ro("sample_count", &Recording::sample_count)
      .def_prop_ro("episodes",
                   [](const Recording& recording) {
                     return lazy_sequence(recording.episodes.size(),
                                          [owner = nb::find(recording), &recording](std::size_t at) {
                                            return View{owner, &recording, at};
                                          });
                   })
      .def("add_episode", &add_episode, "situations"_a, "actions"_a, "tick_seconds"_a = 1.0 / 60,
           "labels"_a = nb::dict())
      .def(
          "merged", [](Recording all, const Recording& more) { return must(merge(all, more)), all; },
          "more"_a)
      .def(
          "conformed",
          [](const Recording& recording, const Schema& schema) { return must(conform(recording, schema)); },
          "schema"_a, "Under a changed schema, with sensors matched by name.");
  bind_journals(module);
}

}  // namespace understudy::python
