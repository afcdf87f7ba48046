#include "recorder/journal.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include <catch2/matchers/catch_matchers_string.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;
namespace fs = std::filesystem;

namespace {

Schema tiny() {
  return ok(Schema::make({{Sensor::number("x")}, {Actuator::number("y")}}));
}

Sample sample(int number) {
  return {static_cast<double>(number), {static_cast<float>(number)}, {static_cast<float>(-number)}};
}

std::vector<double> times(const Episode& episode) {
  std::vector<double> all;
  all.reserve(episode.samples.size());
  for (const Sample& each : episode.samples) all.push_back(each.time);
  return all;
}

}  // namespace

TEST_CASE("a journal gives back everything that was recorded") {
  const Scratch folder;
  Recording recording = scripted(everything(), 3, 20, do_everything);
  recording.labels = {{"game", "test"}};
  recording.episodes[1].ending = Ending::terminated;
  recording.episodes[1].final_situation = recording.episodes[0].samples[0].situation;
  {
    const auto journal = ok(Journal::open(folder / "lesson.journal", recording.schema, recording.labels));
    for (const Episode& episode : recording.episodes) ok(journal->add_episode(episode));
  }
  CHECK(ok(read_journal(folder / "lesson.journal")).recording == recording);
}

TEST_CASE("a journal cut at any byte loads every whole record and resumes") {
  const Scratch folder;
  std::vector<std::uintmax_t> sample_ends;
  std::uintmax_t header_end = 0;
  {
    const auto journal = ok(Journal::open(folder / "whole", tiny()));
    header_end = fs::file_size(folder / "whole");
    const Sink::Handle episode = journal->begin("", {});
    for (int number = 0; number < 4; ++number) {
      ok(journal->add(episode, sample(number)));
      ok(journal->sync());
      sample_ends.push_back(fs::file_size(folder / "whole"));
    }
    ok(journal->end(episode, Ending::terminated, {}));
  }
  const std::string whole = contents(folder / "whole");
  for (std::size_t length = 0; length <= whole.size(); ++length) {
    CAPTURE(length);
    const fs::path cut = folder.write("cut", whole.substr(0, length));
    const std::size_t expected = std::ranges::count_if(sample_ends, [&](auto end) { return end <= length; });
    const auto read = read_journal(cut);
    REQUIRE(static_cast<bool>(read) == (length >= header_end));
    if (read) REQUIRE(read->recording.sample_count() == expected);

    ok(ok(Journal::open(cut, tiny()))->add_episode({.samples = {sample(9)}}));
    const JournalContents resumed = ok(read_journal(cut));
    REQUIRE(resumed.torn_bytes == 0);
    REQUIRE(resumed.recording.sample_count() == expected + 1);
    REQUIRE(resumed.recording.episodes.back().samples.back() == sample(9));
  }
}

TEST_CASE("a killed recorder keeps what it had, without being asked to sync") {
  const Scratch folder;
  const fs::path file = folder / "killed";
  const Schema schema = tiny();
  const pid_t child = fork();
  if (child == 0) {
    const auto journal = *Journal::open(file, schema);
    const Sink::Handle episode = journal->begin("", {});
    for (int number = 0; number < 60'000 && journal->add(episode, sample(number)); ++number) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    _exit(1);
  }
  const auto saved = [&] {
    const auto read = read_journal(file);
    return read ? read->recording.sample_count() : 0;
  };
  while (saved() == 0 && waitpid(child, nullptr, WNOHANG) == 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  const std::size_t before = saved();
  CHECK_THAT(failure(Journal::open(file, schema)), ContainsSubstring("another recorder"));
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);

  const std::vector<Sample> samples = ok(read_journal(file)).recording.episodes.at(0).samples;
  CHECK(samples.size() >= before);
  CHECK(samples.back() == sample(static_cast<int>(samples.size()) - 1));
  ok(Journal::open(file, schema));
}

TEST_CASE("rewinds, trims and removals are replayed") {
  const Scratch folder;
  {
    const auto journal = ok(Journal::open(folder / "edited", tiny()));
    const Sink::Handle kept = journal->begin("kept", {});
    const Sink::Handle removed = journal->begin("removed", {});
    for (int number = 0; number < 8; ++number) {
      ok(journal->add(kept, sample(number)));
      ok(journal->add(removed, sample(number)));
    }
    CHECK_FALSE(journal->add(kept, sample(5)));
    ok(journal->rewind(kept, 5));
    ok(journal->add(kept, sample(5)));
    ok(journal->trim(kept, 2, 3));
    ok(journal->remove(removed));
  }
  const std::vector<Episode> episodes = ok(read_journal(folder / "edited")).recording.episodes;
  REQUIRE(episodes.size() == 2);
  CHECK(times(episodes[0]) == std::vector<double>{0, 1});
  CHECK(times(episodes[1]) == std::vector<double>{4, 5});
  CHECK(episodes[0].final_situation == sample(2).situation);
  CHECK(episodes[0].ending == Ending::truncated);
  CHECK(episodes[1].id == "kept@4000ms");
}

TEST_CASE("a trim spares what is recorded in its span after a rewind") {
  const Scratch folder;
  {
    const auto journal = ok(Journal::open(folder / "again", tiny()));
    const Sink::Handle episode = journal->begin("", {});
    for (int number = 0; number < 4; ++number) ok(journal->add(episode, sample(number)));
    ok(journal->trim(episode, 2, 3));
    ok(journal->rewind(episode, 1));
    for (int number = 1; number < 4; ++number) ok(journal->add(episode, sample(number)));
  }
  CHECK(times(ok(read_journal(folder / "again")).recording.episodes.at(0)) ==
        std::vector<double>{0, 1, 2, 3});
}

TEST_CASE("a journal never overwrites what it cannot continue") {
  const Scratch folder;
  ok(ok(Journal::open(folder / "good", tiny()))->add_episode({.samples = {sample(0), sample(1), sample(2)}}));
  std::string damaged = contents(folder / "good");
  damaged[damaged.size() - 100] ^= 1;

  const auto refusal = [&](const std::string& bytes, const Schema& schema) {
    const fs::path file = folder.write("other", bytes);
    std::string message = failure(Journal::open(file, schema));
    CHECK(contents(file) == bytes);
    return message;
  };
  CHECK_THAT(refusal(damaged, tiny()), ContainsSubstring("damaged at byte"));
  CHECK_THAT(refusal("my notes", tiny()), ContainsSubstring("not a journal"));
  CHECK_THAT(refusal(contents(folder / "good"), everything()), ContainsSubstring("another schema"));
}
