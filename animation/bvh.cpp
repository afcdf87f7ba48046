#include "animation/bvh.hpp"

#include <algorithm>

#include "common/refusal.hpp"

namespace understudy::animation {
namespace {

constexpr std::size_t most_nodes = 1000;
constexpr std::size_t most_places = 20'000'000;

class Words {
 public:
  explicit Words(std::string_view text) : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  std::string_view next() {
    const std::size_t from = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    // A brace is a word by itself, with or without a space before it.
    at_ = std::min(text_.find_first_of(" \t\r\n{}", from), text_.size());
    if (text_.substr(from).starts_with('{') || text_.substr(from).starts_with('}')) at_ = from + 1;
    return last_ = text_.substr(from, at_ - from);
  }
  bool at_end_of_line() const {
    const std::size_t end = text_.find_first_not_of(" \t", at_);
    return end == std::string_view::npos || text_[end] == '\r' || text_[end] == '\n';
  }
  bool was(std::string_view word) const { return same_ignoring_case(last_, word); }
  void expect(std::string_view word) {
    next();
    if (!was(word)) fail(word);
  }
  double number(double least = -1e9, double most = 1e9, std::string_view what = "a number") {
    const std::optional<double> value = parse_number(next());
    if (!value || *value < least || *value > most) fail(what);
    return *value;
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    throw Refusal(formatted("line {}: expected {}, but {}",
                            1 + std::ranges::count(text_.substr(0, at_), '\n'), wanted,
                            last_.empty() ? "the file ends" : formatted("found '{}'", last_.substr(0, 40))));
  }

 private:
  std::string_view text_;
  std::size_t at_;
  std::string_view last_;
};

struct Channel {
  bool turns = false;
  int axis = 0;
};

struct Rigging {
  Vec3 offset{};
  std::vector<Channel> channels;
};

std::vector<Channel> read_channels(Words& words) {
  constexpr std::array names{"Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation", "Zrotation"};
  std::vector<Channel> channels(static_cast<std::size_t>(words.number(0, 6, "a count of channels up to 6")));
  for (Channel& channel : channels) {
    words.next();
    const auto index =
        std::ranges::find_if(names, [&](const char* name) { return words.was(name); }) - names.begin();
    if (index == std::ssize(names)) words.fail("a channel such as Xrotation");
    channel = {index >= 3, static_cast<int>(index % 3)};
  }
  return channels;
}

std::vector<Rigging> read_hierarchy(Words& words, Capture& capture) {
  std::vector<Rigging> rig;
  std::vector<std::size_t> open;
  words.expect("HIERARCHY");
  do {
    words.next();
    if (open.empty() ? words.was("ROOT") : words.was("JOINT") || words.was("End")) {
      if (rig.size() == most_nodes) words.fail(formatted("at most {} joints", most_nodes));
      const bool site = words.was("End");
      std::string name;
      for (std::string_view word; !(word = words.next()).empty() && word != "{";) name += word;
      capture.nodes.push_back({site ? "" : name, open.empty() ? 0 : open.back()});
      open.push_back(rig.size());
      words.expect("OFFSET");
      rig.push_back({{words.number(), words.number(), words.number()}});
    } else if (!open.empty() && words.was("CHANNELS")) {
      rig[open.back()].channels = read_channels(words);
    } else if (!open.empty() && words.was("}")) {
      open.pop_back();
    } else {
      words.fail(open.empty() ? "ROOT" : "JOINT, End Site, CHANNELS or }");
    }
  } while (!open.empty());
  return rig;
}

std::vector<Vec3> read_frame(Words& words, const Capture& capture, const std::vector<Rigging>& rig) {
  std::vector<Vec3> places(rig.size());
  std::vector<Rotation> turns(rig.size(), Rotation(1, 0, 0, 0));
  for (std::size_t node = 0; node < rig.size(); ++node) {
    const std::size_t parent = capture.nodes[node].parent;
    Vec3 offset = rig[node].offset;
    Rotation turn = turns[parent];
    for (const Channel& channel : rig[node].channels) {
      Vec3 axis{};
      axis[channel.axis] = 1;
      // A position stands in the offset's place, and is not added to it.
      if (!channel.turns) offset[channel.axis] = words.number();
      if (channel.turns) turn *= glm::angleAxis(glm::radians(words.number()), axis);
    }
    places[node] = places[parent] + turns[parent] * offset;
    turns[node] = turn;
  }
  return places;
}

}  // namespace

Capture parse_bvh(std::string_view text) {
  Words words(text);
  Capture capture;
  const std::vector<Rigging> rig = read_hierarchy(words, capture);
  if (rig.front().channels.empty()) throw Refusal("the root has no channels");
  words.expect("MOTION");
  words.expect("Frames:");
  const std::size_t most_frames = most_places / rig.size();
  const auto frames =
      static_cast<std::size_t>(words.number(1, most_frames, formatted("from 1 to {} frames", most_frames)));
  words.expect("Frame");
  words.expect("Time:");
  capture.frame_seconds = words.number(0.0005, 0.2, "a frame time from 0.0005 to 0.2 s");
  std::size_t channels = 0;
  for (const Rigging& joint : rig) channels += joint.channels.size();
  while (capture.frames.size() < frames) {
    capture.frames.push_back(read_frame(words, capture, rig));
    if (words.at_end_of_line()) continue;
    words.next();
    words.fail(formatted("each frame's line to have {} numbers, one for each channel", channels));
  }
  if (!words.next().empty()) {
    words.fail(words.was("HIERARCHY")
                   ? "one clip in a file"
                   : formatted("the file to end where 'Frames: {}' says that it does", frames));
  }
  return capture;
}

}  // namespace understudy::animation
