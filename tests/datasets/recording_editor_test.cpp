#include "datasets/recording_editor.hpp"

#include <catch2/catch_test_macros.hpp>

#include "tests/datasets/example.hpp"

using namespace understudy;

namespace {

/// Two episodes with a sample each second from 0 to 9.
RecordingEditor editor() {
  Recording recording = test::full_recording();
  const Sample sample = recording.episodes[0].samples[0];
  recording.episodes = {{.id = "first"}, {.id = "second"}};
  for (Episode& episode : recording.episodes) {
    for (int second = 0; second < 10; ++second) episode.samples.emplace_back(sample).time = second;
  }
  return RecordingEditor(recording);
}

std::vector<std::pair<double, double>> spans(const RecordingEditor& edited) {
  std::vector<std::pair<double, double>> found;
  for (const Episode& episode : edited.recording().episodes)
    found.emplace_back(episode.samples.front().time, episode.samples.back().time);
  return found;
}

using Spans = decltype(spans(editor()));

}  // namespace

TEST_CASE("cutting splits an episode, and keeping trims it") {
  RecordingEditor edited = editor();
  edited.cut(0, 3, 5);
  CHECK(spans(edited) == Spans{{0, 2}, {6, 9}, {0, 9}});
  CHECK(edited.episodes()[0]->id != edited.episodes()[1]->id);
  edited.keep(2, 3.5, 7);
  CHECK(spans(edited) == Spans{{0, 2}, {6, 9}, {4, 7}});
  edited.keep(2, 4.2, 4.8);
  CHECK(spans(edited) == Spans{{0, 2}, {6, 9}});
}

TEST_CASE("every edit of a recording can be undone, and redone until the next") {
  RecordingEditor edited = editor();
  edited.label(1, "drill", "corners");
  edited.remove(0);
  REQUIRE(edited.episodes().size() == 1);
  CHECK(edited.episodes()[0]->labels.at("drill") == "corners");
  edited.undo();
  edited.undo();
  CHECK_FALSE(edited.can_undo());
  CHECK(edited.recording().episodes == editor().recording().episodes);
  edited.redo();
  edited.label(1, "drill", "");
  CHECK_FALSE(edited.can_redo());
  CHECK(edited.episodes()[1]->labels.empty());
}
