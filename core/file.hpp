#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/result.hpp"

namespace understudy {

/// The file's bytes, or at most its first `limit`.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit = std::string::npos);

/// Has `write` make a temporary file beside `path`, then syncs and renames it. On failure `path` is
/// untouched, or else whole. It follows a link, and keeps the file's mode. It asks nothing of what is there,
/// as `save_file` does.
Status replace_file(const std::filesystem::path& path,
                    const std::function<Status(const std::filesystem::path& temporary)>& write);
Status replace_file(const std::filesystem::path& path, std::string_view bytes);

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using StdioFile = std::unique_ptr<std::FILE, CloseFile>;

/// As `fopen`, but any name works on Windows too.
StdioFile open_stdio(const std::filesystem::path& path, const char* mode);

/// Writes the bytes and waits until the disk has them.
bool write_and_sync(std::FILE* file, std::string_view bytes);

/// A new name survives a power cut only once its folder is synced.
Status sync_name(const std::filesystem::path& path);

/// "PATH: cannot DOING: " and the system's reason for the last failure.
Error file_error(const std::filesystem::path& path, std::string_view doing);

}  // namespace understudy
