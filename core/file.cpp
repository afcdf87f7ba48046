#include "core/file.hpp"

#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace understudy {
namespace {

namespace fs = std::filesystem;

bool append_and_sync(const fs::path& path, std::string_view bytes) {
  StdioFile file = open_stdio(path, "ab");
  return file && write_and_sync(file.get(), bytes) && std::fclose(file.release()) == 0;
}

struct Temporary {
  fs::path path;
  ~Temporary() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }
};

/// Also when the last link leads to no file yet.
fs::path behind_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code no_link;
  for (int links = 0; links < most_links && fs::is_symlink(path, no_link); ++links)
    path = path.parent_path() / fs::read_symlink(path, no_link);
  return path;
}

}  // namespace

Error file_error(const fs::path& path, std::string_view doing) {
  return {path.string() + ": cannot " + std::string(doing) + ": " + std::generic_category().message(errno),
          ErrorCode::file};
}

StdioFile open_stdio(const fs::path& path, const char* mode) {
#ifdef _WIN32
  return StdioFile(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
  return StdioFile(std::fopen(path.c_str(), mode));
#endif
}

bool write_and_sync(std::FILE* file, std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) return false;
#ifdef _WIN32
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

Status sync_name([[maybe_unused]] const fs::path& path) {
#ifndef _WIN32
  // A folder may be closed to reading, and some file systems cannot sync one.
  const StdioFile folder = open_stdio(path.has_parent_path() ? path.parent_path() : ".", "r");
  if (folder && fsync(fileno(folder.get())) != 0 && errno != EINVAL)
    return file_error(path, "be sure that the disk has kept it");
#endif
  return {};
}

Result<std::string> read_file(const fs::path& path, std::size_t limit) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(path, failure);
  if (failure) return Error{path.string() + ": cannot read: " + failure.message(), ErrorCode::file};
  std::string bytes(std::min<std::uintmax_t>(size, limit), '\0');
  // Not a stream, which would bring a third of a megabyte of locales into the C library.
  const StdioFile file = open_stdio(path, "rb");
  if (!file || std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
    return file_error(path, "read");
  return bytes;
}

Status replace_file(const fs::path& path, const std::function<Status(const fs::path&)>& write) {
  std::error_code failure;
  const fs::path file = behind_links(path);
  const fs::file_status old = fs::symlink_status(file, failure);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    return Error{path.string() + ": cannot write: it is not a regular file", ErrorCode::file};
  }
  const Temporary temporary{fs::path(file) += "." + std::to_string(std::random_device{}()) + ".part"};
  // A file system that has no modes may refuse to set one.
  const auto set_mode = [&](fs::perms more) {
    if (fs::exists(old)) fs::permissions(temporary.path, old.permissions() | more, failure);
  };
  if (!append_and_sync(temporary.path, {})) return file_error(path, "write");
  set_mode(fs::perms::owner_read | fs::perms::owner_write);
  if (Status written = write(temporary.path); !written) return written;
  if (!append_and_sync(temporary.path, {})) return file_error(path, "write");
  set_mode(fs::perms::none);
  fs::rename(temporary.path, file, failure);
  if (failure) return Error{path.string() + ": cannot write: " + failure.message(), ErrorCode::file};
  return sync_name(file);
}

Status replace_file(const fs::path& path, std::string_view bytes) {
  return replace_file(path, [&](const fs::path& temporary) {
    return append_and_sync(temporary, bytes) ? Status{} : file_error(path, "write");
  });
}

}  // namespace understudy
