// Runs the manual, page by page, in a folder that starts with only examples/.
//  - In a shell block, each line that calls `understudy` is run at a small size.
//  - A TOML, JSON, Python or text block is saved under the last file name in the paragraph before it.
//  - Any other block is an excerpt of a file that is compiled.
// tests/bindings/python/test_manual.py runs what needs the Python package.
#include <map>
#include <regex>
#include <set>

#include <catch2/generators/catch_generators_range.hpp>

#include "studies/experiment/comparison.hpp"
#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;
using Table = std::map<std::string, std::string>;

/// What the reader brings or has from another page, and how to make it when a command first names it.
const Table assumed{
    {"nfl/", "ln -s $DATA/nfl/big-data-bowl/2023 nfl"},
    {"soccer/", "ln -s $DATA/soccer/metrica-epts soccer"},
    {"mocap/", "mkdir mocap && cp $DATA/mocap/accad/Male1_B3_Walk.bvh mocap"},
    {"hopper.hdf5", "ln -s $DATA/demonstrations/d4rl-layout/trajectories.hdf5 hopper.hdf5"},
    {"monday.journal", "cp $STORED/version-1.journal monday.journal"},
    {"fighter.policy", "fighter_trial 1 fighter.policy"},
    {"answers.json", "sed s/truths/answers/ blind/key.json >answers.json"},
    {"passing.policy",
     "understudy record --teacher short-passing --minutes 0.5 -o a.h5 && "
     "understudy learn a.h5 -o passing.policy"},
};

/// For a page that shows a file, and no command that reads it. A file with no name is `example.LANGUAGE`.
const Table readers{
    {"docs/tuning.md", "understudy info example.toml"},
    {"docs/formats.md", "understudy recheck $STORED/version-2.policy example.json"},
    {"docs/recording-format.md",
     "understudy import examples/drive.csv --actions steer,brake -o drive.h5 && python example.python"},
    {"docs/replays.md",
     "mkdir table && cp metadata.json $DATA/soccer/tracab-table/*.parquet table && understudy info table"},
};

/// Patterns in commands and files, and the smaller sizes that replace them.
const std::vector<std::pair<std::string, std::string>> shrinkings{
    {"--minutes [0-9]+", "--minutes 0.5"},
    {" --matches [0-9]+", ""},
    {"--times [0-9]+", "--times 2"},
    {"--seconds [0-9]+", "--seconds 1"},
    {"(minute[<>=]+)60", "$1 1"},
    {"understudy (match|tournament)", "$& --matches 1"},
    {"understudy (match|tournament)(?!.*(?:football|--program))", "$& --minutes 1"},
    {"understudy render(?!.*--seconds)(?=.*gif)", "$& --seconds 1"},
    {"understudy tune", "$& --decisions 1"},
    {"understudy animate", "$& --epochs 1"},
    {"understudy blind-test", "$& --seed 1"},
    {"understudy view", "LP_NUM_THREADS=1 xvfb-run --auto-servernum $& --size 640x480 --screenshot view.png"},
    {"seeds = [0-9]+", "seeds = 1"},
    {R"(minutes = \[.*\])", "minutes = 0.5\nmatches = 1\nmatch_minutes = 0.5"},
};

const Table compiled{
    {"cpp", "tests/cli/manual_code_test.cpp examples/first_lesson.cpp tests/viewer/panel_test.cpp"},
    {"js", "examples/first_lesson.mjs"},
    {"gdscript", "examples/godot/first_lesson.gd"},
    {"csharp", "tests/bindings/csharp/Tests.cs"},
    {"c", "examples/fighter/learning.c examples/fighter/play.c examples/fighter/serve.c"},
    {"cmake", "tests/packages/game/CMakeLists.txt"}};

std::vector<std::string> found_in(const std::string& text, const std::string& pattern, int group = 1) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, group),
          std::sregex_token_iterator()};
}

std::vector<std::string> split(const std::string& text, const std::string& separator) {
  return found_in(text, separator, -1);
}

std::set<std::string> pages() {
  std::set<std::string> all{"README.md", "CHANGELOG.md", "CONTRIBUTING.md"};
  for (const fs::path& file : fs::directory_iterator(project_file("docs"))) {
    if (file.extension() == ".md") all.insert("docs/" + file.filename().string());
  }
  return all;
}

struct Block {
  std::string language;
  std::string file;
  std::string text;
};

std::vector<Block> blocks_on(const std::string& page) {
  const std::vector<std::string> parts = split(contents(project_file(page)), "```");
  std::vector<Block> blocks;
  for (std::size_t at = 1; at < parts.size(); at += 2) {
    const std::size_t start = parts[at].find('\n');
    const std::string language = parts[at].substr(0, start);
    const auto names = found_in(split(parts[at - 1], "\n\n").back(), R"(`(\w[\w.]*\.\w+)`)");
    blocks.push_back(
        {language, names.empty() ? "example." + language : names.back(), parts[at].substr(start + 1)});
  }
  return blocks;
}

std::string shrunk(std::string text) {
  for (const auto& [pattern, smaller] : shrinkings)
    text = std::regex_replace(text, std::regex(pattern), smaller);
  return text;
}

/// Follows one page.
class Reader {
 public:
  Reader() { fs::create_directory_symlink(project_file("examples"), terminal_.folder / "examples"); }

  void save(const Block& block) {
    terminal_.folder.write(block.file, shrunk(block.text));
    saved_.insert(block.file);
    // An experiment names a module without its extension.
    for (const std::string& module : found_in(block.text, R"(function = "(\w+):)"))
      read_.insert(module + ".py");
  }

  void type(const std::string& command) {
    if (command.starts_with("understudy view") && !can_view()) return;
    std::string before;
    for (const std::string& word : split(command, " +")) {
      if (assumed.contains(word) && before != "-o" && !fs::exists(terminal_.folder / word))
        run(assumed.at(word));
      read_.insert(before = word);
    }
    run(shrunk(command));
  }

  void check_every_file_was_read() const {
    for (const std::string& file : saved_) {
      CAPTURE(file);
      CHECK(read_.contains(file));
    }
  }

 private:
  bool can_view() const {
    return std::getenv("CI") != nullptr || shell(terminal_.folder, "command -v xvfb-run").status == 0;
  }

  void run(const std::string& line) const {
    const std::string data = line.find("$DATA") != std::string::npos ? shared_data("").string() : "";
    const ShellResult outcome =
        terminal_.succeed("export HOME=$PWD XDG_STATE_HOME=$PWD DATA='" + data + "' STORED='" +
                          project_file("tests/stored").string() + "'; " + line);
    CHECK_THAT(outcome.out, !ContainsSubstring(R"({"error")"));
  }

  Terminal terminal_;
  std::set<std::string> saved_, read_;
};

TEST_CASE("each page's commands run in turn, on the files that it shows") {
  const std::string page = GENERATE(from_range(pages()));
  if (page == "docs/python.md") return;
  CAPTURE(page);
  Reader reader;
  for (const Block& block : blocks_on(page)) {
    if (block.language == "sh") {
      for (const std::string& line : split(block.text, "( +#.*)?\n")) {
        if (std::regex_search(line, std::regex(R"((^|\| )understudy )"))) reader.type(line);
      }
    } else if (!compiled.contains(block.language)) {
      reader.save(block);
    }
  }
  if (readers.contains(page)) reader.type(readers.at(page));
  reader.check_every_file_was_read();
}

TEST_CASE("the manual's code is taken from files that are compiled") {
  const auto bare = [](const std::string& code) {
    return std::regex_replace(code, std::regex(R"(//.*|\s)"), "");
  };
  for (const std::string& page : pages()) {
    for (const Block& block : blocks_on(page)) {
      if (!compiled.contains(block.language)) continue;
      std::string source;
      for (const std::string& file : split(compiled.at(block.language), " "))
        source += bare(contents(project_file(file)));
      for (const std::string& paragraph : split(block.text, "\n\n")) {
        CAPTURE(page, paragraph);
        CHECK(source.find(bare(paragraph)) != std::string::npos);
      }
    }
  }
}

TEST_CASE("a command in the manual's prose has the options that it is shown with") {
  const Terminal terminal;
  for (const std::string& page : pages()) {
    for (const std::string& command : found_in(contents(project_file(page)), "`(understudy [a-z][^`]*)`")) {
      CAPTURE(page, command);
      const std::string help = terminal.succeed(command.substr(0, command.find(' ', 11)) + " --help").out;
      for (const std::string& option : found_in(command, " (--[a-z-]+)"))
        CHECK_THAT(help, ContainsSubstring(option + " "));
    }
  }
}

TEST_CASE("the shipped experiments are read, and their data found") {
  shared_data("");
  for (const fs::path& file : fs::directory_iterator(project_file("examples/experiments")))
    CHECK(!experiment::Comparison(file).runs().empty());
}

TEST_CASE("every header that the manual names exists") {
  for (const std::string& page : pages()) {
    for (const std::string& header : found_in(contents(project_file(page)), R"(`(\w+/[\w/]+\.hpp)`)")) {
      CAPTURE(page, header);
      CHECK(fs::exists(project_file(header)));
    }
  }
}

TEST_CASE("every link in the manual leads to a file, and to a heading in it") {
  for (const std::string& name : pages()) {
    const fs::path page = project_file(name);
    for (const std::string& link : found_in(contents(page), R"(\]\((?!http)([^) ]*)\))")) {
      CAPTURE(page, link);
      const std::size_t mark = link.find('#');
      const fs::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
      REQUIRE(fs::exists(target));
      if (mark == std::string::npos) continue;
      std::vector<std::string> anchors = found_in(contents(target), "\n#+ (.*)");
      for (std::string& anchor : anchors) {
        std::erase_if(anchor,
                      [](unsigned char letter) { return std::ispunct(letter) != 0 && letter != '-'; });
        for (char& letter : anchor) letter = letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
      }
      CHECK(std::ranges::count(anchors, link.substr(mark + 1)) > 0);
    }
  }
}

}  // namespace
}  // namespace understudy::test
