#pragma once

#include "learner/policy.hpp"
#include "viewer/page.hpp"

namespace understudy::viewer {

/// Where unsaved teaching is backed up.
std::filesystem::path backup_home();

/// Teaches a policy, and looks inside it.
std::unique_ptr<Page> policy_page(const Policy& policy, const std::filesystem::path& file);
/// The same for one that is in no file, and is blank or easily made again.
std::unique_ptr<Page> new_policy_page(const Policy& policy, const std::string& name);
/// And for one that would be missed. It is backed up before this returns.
std::unique_ptr<Page> unsaved_policy_page(const Policy& policy, const std::string& name);

}  // namespace understudy::viewer
