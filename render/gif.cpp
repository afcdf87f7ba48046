#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include <gif_lib.h>
#include <glm/common.hpp>

#include "common/refusal.hpp"
#include "render/paint.hpp"
#include "render/picture_file.hpp"

namespace understudy {
namespace {

using Rgb = std::uint32_t;
using Indices = std::vector<GifPixelType>;

/// Flat colours and their blends at edges need no more, and fewer compress better.
constexpr int palette_size = 128;
constexpr GifPixelType unchanged = palette_size - 1;
constexpr std::size_t sampled_frames = 6;
constexpr int closing_pause = 100;  // Hundredths of a second.

/// Squared, and weighted roughly as the eye does.
int difference(Rgb a, Rgb b) {
  const Colour one = Colour::of(a);
  const Colour other = Colour::of(b);
  const glm::ivec3 gap(one.red - other.red, one.green - other.green, one.blue - other.blue);
  return 3 * gap.r * gap.r + 4 * gap.g * gap.g + 2 * gap.b * gap.b;
}

/// Keeps taking the colour that is worst served so far. Unlike averaging, this leaves flat colours exact.
std::vector<Rgb> palette_for(const Animation& animation, glm::ivec2 size) {
  std::unordered_map<Rgb, double> counts;
  const std::size_t samples = std::min(sampled_frames, animation.frames);
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const std::size_t frame = sample * (animation.frames - 1) / std::max<std::size_t>(samples - 1, 1);
    for (const Rgb pixel : pixels_of(animation.scene(frame), size)) ++counts[pixel];
  }
  struct Seen {
    Rgb colour;
    double count;
    int miss;
  };
  std::vector<Seen> seen;
  seen.reserve(counts.size());
  for (const auto& [colour, count] : counts) seen.push_back({colour, count, difference(0, 0xffffff)});
  std::vector<Rgb> palette;
  while (palette.size() < std::min<std::size_t>(unchanged, seen.size())) {
    const auto loss = [](const Seen& s) { return std::pair(s.count * s.miss, s.colour); };
    palette.push_back(std::ranges::max(seen, {}, loss).colour);
    for (Seen& each : seen) each.miss = std::min(each.miss, difference(each.colour, palette.back()));
  }
  return palette;
}

class Encoder {
 public:
  Encoder(std::vector<Rgb> palette, glm::ivec2 size)
      : palette_(std::move(palette)), size_(size), shown_(std::size_t{1} * size.x * size.y, unchanged) {
    const auto append = [](GifFileType* file, const GifByteType* more, int count) {
      static_cast<std::string*>(file->UserData)->append(more, more + count);
      return count;
    };
    int error = 0;
    file_.reset(EGifOpen(&bytes_, append, &error));
    if (!file_) refuse(error);
    std::array<GifColorType, palette_size> colours{};
    std::ranges::transform(palette_, colours.begin(), [](Rgb rgb) {
      return GifColorType{Colour::of(rgb).red, Colour::of(rgb).green, Colour::of(rgb).blue};
    });
    const ColorMapObject map{palette_size, GifBitSize(palette_size), false, colours.data()};
    EGifSetGifVersion(file_.get(), true);
    check(EGifPutScreenDesc(file_.get(), size.x, size.y, 8, 0, &map));

    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(file_.get(), loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(file_.get()));
  }

  void add(const std::vector<Rgb>& pixels, int delay) {
    Indices changes(pixels.size(), unchanged);
    glm::ivec2 low = size_ - 1;
    glm::ivec2 high{0, 0};
    for (std::size_t at = 0; at < pixels.size(); ++at) {
      const GifPixelType index = index_of(pixels[at]);
      if (std::exchange(shown_[at], index) == index) continue;
      changes[at] = index;
      const glm::ivec2 place(at % size_.x, at / size_.x);
      low = glm::min(low, place);
      high = glm::max(high, place);
    }
    low = glm::min(low, high);
    const glm::ivec2 extent = high - low + 1;

    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, unchanged};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
    check(EGifPutImageDesc(file_.get(), low.x, low.y, extent.x, extent.y, false, nullptr));
    for (std::ptrdiff_t y = low.y; y <= high.y; ++y) {
      check(EGifPutLine(file_.get(), &changes[y * size_.x + low.x], extent.x));
    }
  }

  std::string finish() {
    file_.reset();
    return std::move(bytes_);
  }

 private:
  struct Closer {
    void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
  };

  [[noreturn]] static void refuse(int error) {
    throw Refusal(std::string("cannot make a GIF: ") + GifErrorString(error));
  }
  void check(int result) const {
    if (result != GIF_OK) refuse(file_->Error);
  }

  GifPixelType index_of(Rgb colour) {
    GifPixelType& index = nearest_[colour];
    if (index == unchanged) {
      const auto miss = [&](Rgb entry) { return difference(entry, colour); };
      index = static_cast<GifPixelType>(std::ranges::min_element(palette_, {}, miss) - palette_.begin());
    }
    return index;
  }

  std::vector<Rgb> palette_;
  glm::ivec2 size_;
  Indices shown_;
  Indices nearest_ = Indices(0x1000000, unchanged);  ///< For every colour, once it has been met.
  std::string bytes_;
  std::unique_ptr<GifFileType, Closer> file_;
};

}  // namespace

std::string gif_of(const Animation& animation, glm::ivec2 size, const Progress& progress) {
  Encoder encoder(palette_for(animation, size), size);
  const auto start_of = [&](std::size_t frame) {
    return static_cast<int>(std::lround(100.0 * static_cast<double>(frame) / animation.frame_rate));
  };
  for (std::size_t frame = 0; frame < animation.frames; ++frame) {
    const bool last = frame + 1 == animation.frames;
    encoder.add(pixels_of(animation.scene(frame), size),
                last ? closing_pause : start_of(frame + 1) - start_of(frame));
    if (progress) progress(static_cast<double>(frame + 1) / static_cast<double>(animation.frames));
  }
  return encoder.finish();
}

}  // namespace understudy
