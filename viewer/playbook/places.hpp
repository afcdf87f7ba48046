#pragma once

#include <filesystem>

// Where a coach's things are kept between sittings.
namespace understudy::viewer {

/// The last that he chose, or else Playbook in his home folder. It is made only when something is saved
/// there.
std::filesystem::path playbook_folder();
void remember_playbook_folder(const std::filesystem::path& folder);
/// Empty until he has chosen one.
std::filesystem::path tracking_folder();
void remember_tracking_folder(const std::filesystem::path& folder);

std::filesystem::path drafts_folder();
std::filesystem::path choices_file();

}  // namespace understudy::viewer
