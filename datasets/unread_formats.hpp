#pragma once

#include <filesystem>

namespace understudy {

/// Refuses a file of a format that people keep demonstrations in and that we do not read, by that format's
/// name and with its own way in. Does nothing for any other file.
void refuse_unread_format(const std::filesystem::path& file);

/// For readers of text, which would otherwise complain of its first word.
void refuse_utf16(const std::filesystem::path& file);

}  // namespace understudy
