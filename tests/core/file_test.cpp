#include "core/file.hpp"

#include "core/archive.hpp"
#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

TEST_CASE("the checksum is the standard CRC-32") {
  CHECK(crc32("123456789") == 0xcbf43926);
  CHECK(crc32("The quick brown fox jumps over the lazy dog") == 0x414fa339);
}

TEST_CASE("a recording survives the archive, and no part of one passes for whole") {
  const Recording recording = scripted(everything(), 2, 3, do_everything);
  Writer writer;
  writer(recording);
  for (std::size_t length = 0; length <= writer.bytes.size(); ++length) {
    Reader reader(std::string_view(writer.bytes).substr(0, length));
    Recording read;
    reader(read);
    REQUIRE((reader.finished() && read == recording) == (length == writer.bytes.size()));
  }
}

TEST_CASE("a failed write leaves the old file and nothing else") {
  const Scratch folder;
  const auto file = folder.write("kept", "old");
  CHECK_FALSE(replace_file(file, [](const auto&) { return Status(Error{"disk full"}); }));
  CHECK(contents(file) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
  ok(replace_file(file, "new"));
  CHECK(contents(file) == "new");
}

TEST_CASE("replacing a file keeps its mode, and follows a link") {
  namespace fs = std::filesystem;
  const Scratch folder;
  const fs::perms mode = fs::perms::owner_read | fs::perms::group_read;
  fs::permissions(folder.write("kept", "old"), mode);
  fs::create_symlink("kept", folder / "link");
  fs::create_symlink("later", folder / "loose");
  for (const char* link : {"link", "loose"}) {
    ok(replace_file(folder / link, "new"));
    CHECK(fs::is_symlink(folder / link));
  }
  CHECK(contents(folder / "kept") == "new");
  CHECK(contents(folder / "later") == "new");
  CHECK(fs::status(folder / "kept").permissions() == mode);

  fs::create_symlink("loop", folder / "loop");
  CHECK_FALSE(replace_file(folder / "loop", "new"));
}
