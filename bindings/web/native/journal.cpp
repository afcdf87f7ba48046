#include "bindings/web/native/journal.hpp"

#include "core/conform.hpp"
#include "core/file.hpp"

namespace understudy::web {
namespace {

namespace fs = std::filesystem;

/// Messages begin with a file's name, so that is chosen to read well.
struct Scratch {
  Scratch(const std::string& name, std::string_view bytes) : path(name), written(replace_file(path, bytes)) {}
  ~Scratch() { std::remove(path.c_str()); }

  fs::path path;
  Status written;
};

}  // namespace

Result<std::shared_ptr<MemoryJournal>> MemoryJournal::open(const Schema& schema, std::string_view earlier) {
  static unsigned opened = 0;
  const Scratch file("the journal", earlier);
  if (!file.written) return file.written.error();
  Result<std::unique_ptr<Journal>> journal = Journal::open(file.path, schema);
  if (!journal) return journal.error();
  auto made = std::make_shared<MemoryJournal>();
  made->path_ = std::to_string(++opened) + ".journal";
  made->journal_ = *std::move(journal);
  if (std::rename(file.path.c_str(), made->path_.c_str()) != 0) return file_error(file.path, "write");
  return made;
}

MemoryJournal::~MemoryJournal() {
  journal_.reset();
  std::remove(path_.c_str());
}

Result<std::string> MemoryJournal::to_bytes() {
  if (const Status synced = journal_->sync(); !synced) return synced.error();
  return read_file(path_);
}

Result<Recording> read_journals(const std::vector<std::string>& journals) {
  Recording all;
  for (std::size_t index = 0; index < journals.size(); ++index) {
    const std::string name = "journal " + std::to_string(index + 1);
    const Scratch file(name, journals[index]);
    if (!file.written) return file.written.error();
    Result<JournalContents> more = read_journal(file.path);
    if (!more) return more.error();
    for (Episode& episode : more->recording.episodes) episode.recording = name;
    if (index == 0) {
      all = std::move(more->recording);
    } else if (const Status merged = merge(all, std::move(more->recording)); !merged) {
      return merged.error().at(name);
    }
  }
  return all;
}

}  // namespace understudy::web
