#include "core/replacing.hpp"

#include "core/file.hpp"

namespace understudy {

Successor Successor::with_bytes(std::string_view bytes) {
  return {.loss = [bytes](const std::filesystem::path& old) -> std::string {
    const Result<std::string> held = read_file(old, bytes.size() + 1);
    return held && bytes.starts_with(*held) ? "" : "a different file that is already there";
  }};
}

Status check_replacing(const std::filesystem::path& path, const Successor& successor, Force force) {
  std::error_code missing;
  if (force.given || !is_regular_file(path, missing) || file_size(path, missing) == 0) return {};
  const Result<std::string> start = read_file(path, successor.opening.size());
  if (!start) return start.error();
  const std::string lost = *start != successor.opening ? "a file of another kind that is already there"
                           : successor.loss            ? successor.loss(path)
                           : successor.opening.empty() ? "a file that is already there"
                                                       : "";
  if (lost.empty()) return {};
  return Error{path.string() + ": saving would replace " + lost + "; choose another name, or " +
                   std::string(force.how) + " to replace it",
               ErrorCode::would_replace};
}

Status save_file(const std::filesystem::path& path, std::string_view bytes, const Successor& successor,
                 Force force) {
  const Status allowed = check_replacing(path, successor, force);
  return allowed ? replace_file(path, bytes) : allowed;
}

}  // namespace understudy
