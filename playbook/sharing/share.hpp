#pragma once

#include "playbook/sharing/practice.hpp"

namespace understudy {

/// What a coach can hand to his players.
enum class Handout : std::uint8_t { page, video, gif, picture, pdf, solid };
inline constexpr std::array<std::string_view, 6> handout_endings{".html", ".mp4", ".gif",
                                                                 ".png",  ".pdf", ".html"};

/// Plays with no times, to be shared as a plan is.
PracticePlan untimed(std::vector<Play> plays, std::string name);

/// A plan with times prints as a practice sheet, and one without as cards. Only one play can be in 3D.
void share(const PracticePlan& plan, Handout handout, const std::filesystem::path& file,
           const Progress& progress = {}, Force force = {});

}  // namespace understudy
