#include <regex>

#include <catch2/generators/catch_generators.hpp>

#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> found_in(const std::string& text, const std::regex& pattern) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

std::vector<fs::path> pages() {
  std::vector<fs::path> all{project_file("README.md"), project_file("CHANGELOG.md")};
  for (const fs::path& file : fs::directory_iterator(project_file("docs"))) {
    if (file.extension() == ".md") all.push_back(file);
  }
  return all;
}

std::vector<std::string> commands_on(const fs::path& page) {
  return found_in(contents(page), std::regex("\n(understudy [^#\n]*)"));
}

TEST_CASE("every command in the manual has the options that it is shown with") {
  const Terminal terminal;
  for (const fs::path& page : pages()) {
    for (const std::string& command : commands_on(page)) {
      CAPTURE(page, command);
      const std::string help = terminal.succeed(command.substr(0, command.find(' ', 11)) + " --help").out;
      for (const std::string& option : found_in(command, std::regex(" (--[a-z-]+)")))
        CHECK_THAT(help, Catch::Matchers::ContainsSubstring(option + " "));
    }
  }
}

TEST_CASE("the guides' commands run in turn, at a small size") {
  const std::string page = GENERATE("README.md", "docs/squad.md", "docs/team-plays.md");
  const Terminal terminal;
  fs::create_directory_symlink(project_file("examples"), terminal.folder / "examples");
  for (std::string command : commands_on(project_file(page))) {
    if (command.starts_with("understudy view")) continue;
    if (command.starts_with("understudy tune")) command += " --minutes 0.05";
    if (command.starts_with("understudy render")) command += " --seconds 1";
    terminal.succeed(
        std::regex_replace(command + " ", std::regex("(--minutes|--matches|--times) [0-9]+ "), "$1 1 "));
  }
}

TEST_CASE("every link in the manual leads to a file, and to a heading in it") {
  for (const fs::path& page : pages()) {
    for (const std::string& link : found_in(contents(page), std::regex(R"(\]\((?!http)([^)]*)\))"))) {
      CAPTURE(page, link);
      const std::size_t mark = link.find('#');
      const fs::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
      REQUIRE(fs::exists(target));
      if (mark == std::string::npos) continue;
      std::vector<std::string> anchors = found_in(contents(target), std::regex("\n#+ (.*)"));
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
