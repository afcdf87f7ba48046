#include "datasets/recording_file.hpp"

#include <algorithm>
#include <array>

#include "recorder/journal.hpp"
#include "tests/datasets/example.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

struct Saved {
  test::Scratch folder;
  Recording recording = test::full_recording();
  std::filesystem::path path = folder / "saved.h5";

  Saved() { write_recording(path, recording); }

  test::ShellResult with_h5py(const std::string& code) const {
    folder.write("script.py", "import h5py, tomllib\nf = h5py.File('saved.h5', 'r+')\n" + code);
    test::ShellResult outcome = test::shell(folder, "python script.py");
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome;
  }
};

TEST_CASE_METHOD(Saved, "a recording comes back exactly, whatever it is called and gzipped too") {
  CHECK(read_recording(path) == recording);
  REQUIRE(test::shell(folder, "cp saved.h5 saved.csv && gzip saved.h5").status == 0);
  CHECK(read_recording(folder / "saved.csv") == recording);
  CHECK(read_recording(folder / "saved.h5.gz") == recording);
}

TEST_CASE_METHOD(Saved, "a recording may be empty, and an episode without a source gets the file's name") {
  recording.episodes[0].recording.clear();
  write_recording(path, recording, {true});
  std::filesystem::rename(path, folder / "renamed.h5");
  CHECK(read_recording(folder / "renamed.h5").episodes[0].recording == "saved");
  recording.episodes.clear();
  write_recording(path, recording, {true});
  CHECK(read_recording(path) == recording);
}

TEST_CASE_METHOD(Saved, "h5py reads a recording with no help") {
  CHECK(with_h5py(R"(
schema = tomllib.loads(f['schema'].asstr()[0])
print(f.attrs['understudy_recording'], schema['origin'], list(f['episodes/id'].asstr()), f['episodes/length'][:])
print(f['sensors/me'].shape, f['sensors/mates/count'][:], f['sensors/mates/fields/at'][1], f['sensors/größe'][0])
print(f['actuators/pass'][:], f['actuators/m%2Fs %25'].fletcher32, f['episode_labels/value'].asstr()[0])
)")
            .out ==
        "1 me ['a', 'empty', 'b/2'] [2 0 1]\n(3, 2) [0 2 2] [5. 6.] 1.0\n[-1.  1.  1.] True José\n");
}

TEST_CASE_METHOD(Saved, "a damaged recording is refused or reads the same, never differently") {
  const std::string bytes = test::contents(path);
  std::size_t refused = 0;
  for (std::size_t place = 0; place < bytes.size(); place += 97) {
    std::string damaged = bytes;
    damaged[place] = static_cast<char>(~damaged[place]);
    INFO("byte " << place);
    try {
      const Recording read = read_recording(folder.write("damaged.h5", damaged));
      CHECK(read == recording);
    } catch (const Refusal& refusal) {
      CHECK_THAT(refusal.what(), Catch::Matchers::ContainsSubstring("damaged.h5: "));
      ++refused;
    }
  }
  CHECK(refused > bytes.size() / 97 / 2);
  for (const std::size_t length : {std::size_t{8}, std::size_t{100}, bytes.size() / 2, bytes.size() - 1}) {
    CHECK_REFUSES(read_recording(folder.write("cut.h5", bytes.substr(0, length))), "cut short");
  }
  CHECK_REFUSES(read_recording(folder.write("empty.h5", "")), "is empty");
  CHECK_REFUSES(read_recording(folder.write("text.h5", "a,b\n1,2\n")), "not a recording");
  CHECK_REFUSES(read_recording(folder / "nowhere.h5"), "nowhere.h5");
}

TEST_CASE_METHOD(Saved, "an edited or newer recording is refused by name") {
  with_h5py("f['actuators/gait'][1] = 7");
  CHECK_REFUSES(read_recording(path), "episode 'a', sample 1: actuator 'gait'");
  with_h5py("del f['sensors/rays']; f['sensors/rays'] = [1.0]");
  CHECK_REFUSES(read_recording(path), "'sensors/rays' has 1 values where 3");
  with_h5py("f.attrs['understudy_recording'] = 2");
  CHECK_REFUSES(read_recording(path), "newer version");
}

TEST_CASE_METHOD(Saved, "a failed write leaves the old file and nothing else") {
  const std::string before = test::contents(path);
  recording.episodes[0].id = std::string("ends in a zero\0", 15);
  CHECK_REFUSES(write_recording(path, recording, {true}), "did not read back");
  recording.episodes[2].samples[0].action.pop_back();
  CHECK_REFUSES(write_recording(path, recording), "sample 0");
  CHECK(test::contents(path) == before);
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE_METHOD(Saved, "long episodes that were recorded at once come through a journal and HDF5 exactly") {
  const std::vector<Sample> kinds = recording.episodes[0].samples;
  const std::size_t piece = samples_at_once(recording.schema);
  const std::array lengths{piece + 1, std::size_t{3}, (4 * piece) + 1, piece};
  recording.episodes.clear();
  {
    const auto journal = must(Journal::open(folder / "live.dat", recording.schema, recording.labels));
    for (Sink::Handle episode = 0; episode < lengths.size(); ++episode)
      recording.episodes.push_back({std::to_string(journal->begin("", {})), "live"});
    for (std::size_t step = 0; step < std::ranges::max(lengths); ++step) {
      for (Sink::Handle episode = 0; episode < lengths.size(); ++episode) {
        if (step >= lengths.at(episode)) continue;
        Sample& sample = recording.episodes[episode].samples.emplace_back(kinds[(step + episode) % 3 % 2]);
        sample.time = static_cast<double>(step);
        must(journal->add(episode, sample));
      }
    }
  }
  write_recording(path, open_recording(folder / "live.dat"), {true});
  CHECK(read_recording(path) == recording);
  with_h5py("assert f['samples/time'].fletcher32\nf['actuators/gait'][-1] = 7");
  CHECK_REFUSES(read_recording(path), "episode '3', sample " + std::to_string(piece - 1));
}

TEST_CASE_METHOD(Saved, "a recording that is replaced while it is open is refused") {
  RecordingStream opened = open_recording(path);
  recording.episodes.pop_back();
  write_recording(path, recording, {true});
  CHECK_REFUSES(collected(std::move(opened)), "changed while it was read");
}

}  // namespace
}  // namespace understudy
