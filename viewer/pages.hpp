#pragma once

#include "viewer/page.hpp"

namespace understudy {
class Game;
class Playback;
class Policy;
struct Draft;
struct Play;
struct Recording;
struct TrackingSet;
}  // namespace understudy

// How each kind of page is made. That can be slow and calls no ImGui, so it belongs on another thread. The 3D
// page, with its options, is in viewer/replay/replay_page.hpp.
namespace understudy::viewer {

std::unique_ptr<Page> start_page();

/// Reads a file or folder, and makes the page for its kind.
std::unique_ptr<Page> open_file(const std::filesystem::path& file, const Progress& progress);

/// Teaches a policy, and looks inside it.
std::unique_ptr<Page> policy_page(const Policy& policy, const std::filesystem::path& file);
/// The same for one that is in no file, and is blank or easily made again.
std::unique_ptr<Page> new_policy_page(const Policy& policy, const std::string& name);
/// And for one that would be missed. It is backed up before this returns.
std::unique_ptr<Page> unsaved_policy_page(const Policy& policy, const std::string& name);

/// Looks through a recording, and trims, labels and deletes its episodes. `source` is the file that it came
/// from, or just a name; changes are offered another name, so that the original stays.
std::unique_ptr<Page> recording_page(Recording recording, const std::filesystem::path& source);

/// Follows the journal of a game that may be running, and judges its play by the policy in a file or else by
/// one that it learns. Neither file need exist yet. A `still` page shows the journal as it stands.
std::unique_ptr<Page> live_page(const std::filesystem::path& journal,
                                const std::filesystem::path& policy = {}, bool still = false,
                                const Progress& progress = {});
/// By its first bytes, or by its name while it has too few.
bool is_journal(const std::filesystem::path& file);

/// Sets two sides against each other, scripted or learned.
std::unique_ptr<Page> match_page(const Game& game);
/// A saved match or play.
std::unique_ptr<Page> clip_page(Playback playback, std::string title);
/// Real plays, with a policy's ghosts beside the players.
std::unique_ptr<Page> tracking_page(TrackingSet set, std::string title);

/// The play editor. `file` is where the play is stored, if it is; `playbook` is the folder that new plays,
/// formations and policies go to, and by default the user's own.
std::unique_ptr<Page> play_page(Play play, const std::filesystem::path& file = {},
                                const std::filesystem::path& playbook = {});
/// The editor on work that was never saved.
std::unique_ptr<Page> recovered_play_page(const Draft& draft);
/// The plays in a folder, by default the user's own, beside the shipped ones.
std::unique_ptr<Page> library_page(const std::filesystem::path& playbook = {});
/// Leads, calls and teaches a play that has team plays.
std::unique_ptr<Page> team_page(Play play, const std::filesystem::path& file = {});
/// Puts drills together in a timed plan. With no file it starts a new one.
std::unique_ptr<Page> practice_page(const std::filesystem::path& file = {},
                                    const std::filesystem::path& playbook = {});

// Ways into those pages that several others offer.

/// Lets the user pick a file of any kind that the viewer opens.
void browse_for_any_file(Desk& desk);
/// One for each sport that has plays, and one for a practice plan. The next item follows on the same line.
void draw_new_play_buttons(Desk& desk, const std::filesystem::path& playbook = {});
/// A button for each side of a play whose game has tracking. It asks for that, and opens a library of the
/// real plays that are most like it.
void draw_likeness_buttons(Desk& desk, const Play& play, const std::filesystem::path& playbook);

}  // namespace understudy::viewer
