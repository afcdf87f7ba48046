#include <format>

#include "common/refusal.hpp"
#include "recorder/journal.hpp"
#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string capped(int megabytes, const std::string& line) {
  return std::format("ulimit -d {} && {}", megabytes * 1024, line);
}

TEST_CASE("user case 8: ten million samples are counted and imported in little memory", "[long]") {
  const Terminal terminal;
  {
    const auto journal =
        must(Journal::open(terminal.folder / "huge.journal",
                           must(Schema::make({{Sensor::number("x")}, {Actuator::number("y")}}))));
    const Sink::Handle huge = journal->begin("huge", {});
    const Sink::Handle removed = journal->begin("removed", {});
    Sample sample{0, {1}, {2}};
    for (; sample.time < 10'000'030; ++sample.time) must(journal->add(huge, sample));
    must(journal->add(removed, sample));
    must(journal->rewind(huge, 10'000'010));
    must(journal->trim(huge, 100, 109));
    must(journal->remove(removed));
  }
  // The journal takes 510 MB, the recording 260 MB, and their samples in memory 1,400 MB.
  for (const char* arguments :
       {"info huge.journal", "import huge.journal -o a.h5", "import a.h5 -o b.h5", "info b.h5"}) {
    INFO(arguments);
    const auto answer = nlohmann::json::parse(
        terminal.succeed(capped(200, std::format("understudy {} --json", arguments))).out);
    CHECK(answer["episodes"] == 2);
    CHECK(answer["samples"] == 10'000'000);
  }
}

/// Makes `start` and then 4 GB of `repeated`, as gzip streams end to end.
constexpr const char* bombs = R"(
import gzip, numpy, os, zipfile
def write(name, text):
    os.makedirs(os.path.dirname(name) or '.', exist_ok=True)
    open(name, 'wb').write(text if isinstance(text, bytes) else text.encode('latin-1'))
def bomb(name, start, repeated):
    block = (repeated * (8_000_000 // len(repeated))).encode()
    write(name, gzip.compress(start.encode('latin-1')) + gzip.compress(block, 1) * 500)
def sparse(name, start):
    write(name, start)
    os.truncate(name, 4 << 30)
def zeros(name, rows):
    with zipfile.ZipFile(name, 'w', zipfile.ZIP_DEFLATED, compresslevel=1) as file, file.open('actions.npy', 'w', force_zip64=True) as array:
        numpy.lib.format.write_array_header_1_0(array, dict(descr='<f4', fortran_order=False, shape=(rows,)))
        for _ in range(rows >> 20):
            array.write(bytes(4 << 20))
def columns(count):
    return ''.join(f'x{n},' for n in range(count)) + 'action\n' + '1,' * count + '1\n'
def wide(players):
    write('m/metadata.json', '{"frame_rate": 25, "pitch_dimensions": [105, 68]}')
    bomb('m/m.csv.gz', 'frame' + ''.join(f',home_{n}_x,home_{n}_y' for n in range(players)) + '\n', '1' + ',1,1' * players + '\n')
tracab = '1:1,1,7,900,200,0;:0,0,0;:\n'
match = '<match iFrameRateFps="25" fPitchXSizeMeters="105" fPitchYSizeMeters="68"><period iId="1" iEndFrame="9"/></match>'
joint = 'JOINT a { OFFSET 0 0 0 CHANNELS 0 } '
bvh = 'HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xposition '
)";

TEST_CASE("input that is far past a limit is refused in 2 GB of memory", "[long]") {
  struct Case {
    const char* make;
    const char* arguments;
    const char* refusal;
  };
  for (
      const auto& [make, arguments, refusal] : std::initializer_list<Case>{
          {"write('a.csv', columns(200_000))", "import a.csv -o x.h5", "100000 values"},
          {"write('a.csv', columns(1_000_000))", "import a.csv -o x.h5", "250000 columns"},
          {"write('a.json', '[[[[' + '0,' * 50_000_000)", "import a.json -o x.h5", "100000 values"},
          {"write('a.json', '[' * 50_000_000)", "import a.json -o x.h5", "nested too deeply"},
          {"bomb('a.csv.gz', 'x,action', 'x')", "import a.csv.gz -o x.h5", "16 MB"},
          {R"(bomb('a.csv.gz', 'x,action\n1,1\n', '1'))", "import a.csv.gz -o x.h5", "16 MB"},
          {R"(bomb('a.jsonl.gz', '{"x": 1', '1'))", "import a.jsonl.gz -o x.h5", "16 MB"},
          {R"(write('a.jsonl', ''.join(f'{{"x{n}": 1}}\n' for n in range(1_000_000))))",
           "import a.jsonl -o x.h5", "same keys"},
          {R"(write('a.csv', 'x,action\n"[' + '1,' * 1_000_000 + '1]",1\n'))", "import a.csv -o x.h5",
           "250000 columns"},
          {"zeros('a.npz', 1 << 29)", "import a.npz -o x.h5", "2000 MB"},
          {"bomb('a.json.gz', '[[[', ' ')", "import a.json.gz -o x.h5", "1000 MB"},
          {R"(bomb('a.h5.gz', '\x89HDF\r\n\x1a\n', ' '))", "info a.h5.gz", "1000 MB"},
          {"sparse('s.toml', '')", "import s.toml --schema s.toml -o x.h5", "16 MB"},
          {"sparse('e.toml', '')", "compare e.toml -o out", "64 KiB"},
          {"sparse('t.toml', '')", "match t.toml t.toml --game soccer", "64 KiB"},
          {"sparse('a.play.json', '{')", "run a.play.json", "16 M"},
          {R"(write('a.play.json', '{"a":' * 1_000_000))", "run a.play.json", "nest"},
          {R"(bomb('a.csv.gz', 'gameId,playId,nflId,club,frameId,x,y,event\n', '1,1,1,KC,1,1,1,\n'))",
           "import a.csv.gz -o x.h5", "6000 frames"},
          {"write('m/m.xml', match); bomb('m/m.dat.gz', '', tracab)", "info m", "2000000 frames"},
          {R"(bomb('m/a.csv.gz', 'time,lat,lon\n', '1,1,1\n'))", "info m", "20000000 readings"},
          {"wide(100)", "info m", "60000000 positions"},
          {"write('m/m.dat', tracab); bomb('m/m.xml.gz', match, ' ')", "info m", "64 MB"},
          {"write('m/m.xml', match); bomb('m/m.dat.gz', tracab, '1')", "info m", "1 MB"},
          {"bomb('a.bvh.gz', bvh, ' ')", "animate a.bvh.gz -o x.motion", "256 MB"},
          {"write('a.bvh', bvh + joint * 1_000_000)", "animate a.bvh -o x.motion", "joints"},
          {R"(write('a.bvh', bvh + joint * 900 + '} MOTION Frames: 9000000 Frame Time: 0.01' + '\n0' * 9_000_000))",
           "animate a.bvh -o x.motion", "22197 frames"}}) {
    const Terminal terminal;
    terminal.folder.write("make.py", std::string(bombs) + make);
    terminal.succeed("python make.py");
    const ShellResult outcome = shell(terminal.folder, capped(2000, std::string("understudy ") + arguments));
    INFO(make);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, ContainsSubstring(refusal));
  }
}

TEST_CASE("act answers a line that passes its limit with an error, and goes on") {
  const Terminal terminal;
  terminal.folder.write("t.csv", "x,action\n1,left\n2,right\n");
  const ShellResult outcome = terminal.succeed(
      R"(understudy learn t.csv -o t.policy >&2 && (head -c 20000000 /dev/zero; printf '\n{"situation": {"x": 1}}'))"
      " | understudy act t.policy");
  CHECK_THAT(outcome.out, ContainsSubstring("line 1: it passes the limit of 16 MB\"}\n{\"action\""));
}

}  // namespace
}  // namespace understudy::test
