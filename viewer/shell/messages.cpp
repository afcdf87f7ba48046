#include "viewer/shell/messages.hpp"

#include <algorithm>

#include <imgui_internal.h>

#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr double fading_seconds = 4;
constexpr std::size_t most_shown = 3;

}  // namespace

void Messages::add(std::string words, bool problem) {
  std::erase_if(messages_,
                [&](const Message& old) { return old.words == words || (!old.problem && !problem); });
  messages_.push_back({std::move(words), problem});
}

std::string Messages::first_problem() const {
  const auto found = std::ranges::find(messages_, true, &Message::problem);
  return found != messages_.end() ? found->words : "";
}

void Messages::draw() {
  const ImVec2 screen = ImGui::GetMainViewport()->Size;
  float bottom = screen.y - em(3);
  for (std::size_t index = 0; index < std::min(messages_.size(), most_shown); ++index) {
    Message& message = messages_[index];
    ImGui::SetNextWindowPos({screen.x - em(1.2F), bottom}, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({em(message.problem ? 28 : 20), 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::PushStyleColor(ImGuiCol_Border, packed(message.problem ? warning_colour : accent_colour));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(("message" + std::to_string(index)).c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | (message.problem ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    if (message.problem) text("That did not work", warning_colour);
    text(message.words);
    // Longer words stay for longer.
    const double lines = std::max(1.0, static_cast<double>(message.words.size()) / 40);
    if (!message.problem) message.seconds_shown += ImGui::GetIO().DeltaTime / lines;
    if (message.problem && button("Dismiss", "Hide this message", index == 0 ? ImGuiKey_Escape : 0)) {
      message.seconds_shown = fading_seconds;
    }
    bottom -= ImGui::GetWindowHeight() + em(0.5F);
    ImGui::End();
  }
  std::erase_if(messages_, [](const Message& message) { return message.seconds_shown >= fading_seconds; });
}

}  // namespace understudy::viewer
