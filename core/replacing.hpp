#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "core/result.hpp"

// The one rule for saving under a name that a user chose: what is there is replaced only by a file of its own
// kind that loses none of his work.
namespace understudy {

/// The user's leave to replace a file whatever it holds.
struct Force {
  bool given = false;
  std::string_view how = "pass Force{true}";  ///< How he gives it, in his own language or program.
};

/// The file that is about to be saved. One that says nothing of itself replaces nothing.
struct Successor {
  /// How every file of its kind begins.
  std::string_view opening;
  /// Names what the old file holds and this one does not, or gives "". Kinds that hold no work need none.
  std::function<std::string(const std::filesystem::path& old)> loss;

  /// Of a kind that people edit by hand, so it must begin with the whole of the old file.
  static Successor with_bytes(std::string_view bytes);
};

Status check_replacing(const std::filesystem::path& path, const Successor& successor, Force force = {});

/// Checks, and then replaces the file in one step.
Status save_file(const std::filesystem::path& path, std::string_view bytes, const Successor& successor,
                 Force force = {});

}  // namespace understudy
