#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Recordings are named after their files.
namespace understudy {

/// A different name for each of these files, which share one: "monday/log" and "tuesday/log", or "log.csv"
/// and "log.h5".
std::vector<std::string> names_apart(const std::vector<std::filesystem::path>& namesakes);

/// The name as it is, unless it ends as a file of samples does, such as in .csv.gz.
std::string without_data_extension(const std::filesystem::path& file);

/// Whether a name is the end of a file's path, with or without that extension: "log" or "monday/log.csv".
bool could_name(std::string_view name, const std::filesystem::path& file);

}  // namespace understudy
