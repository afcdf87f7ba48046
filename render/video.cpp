#include "render/video.hpp"

#include <cmath>

// The boxes are those of ISO/IEC 14496-12 and -15, for one video track in one chunk.
namespace understudy {
namespace {

constexpr std::size_t ticks_per_second = 90'000;

std::string big_endian(int bytes, std::initializer_list<std::size_t> numbers) {
  std::string all;
  for (const std::size_t number : numbers) {
    for (int byte = bytes - 1; byte >= 0; --byte) all += static_cast<char>(number >> (8 * byte));
  }
  return all;
}
std::string words(std::initializer_list<std::size_t> numbers) {
  return big_endian(4, numbers);
}
std::string box(const char* type, const std::string& contents) {
  return words({contents.size() + 8}) + type + contents;
}

struct Stream {
  std::string sequence, picture;  ///< The parameter sets.
  std::string data, sizes, key_frames;
  std::size_t frames = 0;

  explicit Stream(const H264Module::Frames& encoded) {
    enum Unit : std::uint8_t { key_frame = 5, sequence_set = 7, picture_set = 8 };
    for (const std::vector<std::string>& units : encoded) {
      const std::size_t start = data.size();
      bool key = false;
      for (const std::string& unit : units) {
        const int type = unit[0] & 0x1f;
        key = key || type == key_frame;
        if (type == sequence_set || type == picture_set) {
          (type == sequence_set ? sequence : picture) = unit;
        } else {
          data += words({unit.size()}) + unit;
        }
      }
      sizes += words({data.size() - start});
      ++frames;
      if (key) key_frames += words({frames});
    }
  }
};

std::string movie_of(const Stream& stream, glm::uvec2 size, std::size_t frame_ticks,
                     std::size_t data_offset) {
  const std::size_t length = stream.frames * frame_ticks;
  const std::string identity = words({0x10000, 0, 0, 0, 0x10000, 0, 0, 0, 0x40000000});
  const std::string decoder = "\x01" + stream.sequence.substr(1, 3) + "\xff\xe1" +
                              big_endian(2, {stream.sequence.size()}) + stream.sequence + "\x01" +
                              big_endian(2, {stream.picture.size()}) + stream.picture;
  const std::string format = words({0, 1, 0, 0, 0, 0}) + big_endian(2, {size.x, size.y}) +
                             words({0x480000, 0x480000, 0}) + big_endian(2, {1}) + std::string(32, '\0') +
                             big_endian(2, {24, 0xffff}) + box("avcC", decoder);
  const std::string samples = box("stsd", words({0, 1}) + box("avc1", format)) +
                              box("stts", words({0, 1, stream.frames, frame_ticks})) +
                              box("stss", words({0, stream.key_frames.size() / 4}) + stream.key_frames) +
                              box("stsc", words({0, 1, 1, stream.frames, 1})) +
                              box("stsz", words({0, 0, stream.frames}) + stream.sizes) +
                              box("stco", words({0, 1, data_offset}));
  const std::string media =
      box("mdhd", words({0, 0, 0, ticks_per_second, length, 0x55c40000})) +
      box("hdlr", words({0, 0}) + "vide" + std::string(13, '\0')) +
      box("minf", box("vmhd", words({1, 0, 0})) +
                      box("dinf", box("dref", words({0, 1}) + box("url ", words({1})))) +
                      box("stbl", samples));
  const std::string track = box("tkhd", words({3, 0, 0, 1, 0, length, 0, 0, 0, 0}) + identity +
                                            words({size.x << 16, size.y << 16})) +
                            box("mdia", media);
  return box("moov", box("mvhd", words({0, 0, 0, ticks_per_second, length, 0x10000, 0x1000000, 0, 0}) +
                                     identity + words({0, 0, 0, 0, 0, 0, 2})) +
                         box("trak", track));
}

}  // namespace

std::string mp4_of(const Animation& animation, glm::ivec2 size, const Progress& progress) {
  size -= size % 2;
  const Stream stream(
      loaded<H264Module>().encode(animation.frames, animation.frame_rate, size, [&](std::size_t frame) {
        if (progress) progress(static_cast<double>(frame) / static_cast<double>(animation.frames));
        return pixels_of(animation.scene(frame), size);
      }));
  const std::string type = box("ftyp", "isom" + words({0}) + "isomavc1");
  const auto frame_ticks = static_cast<std::size_t>(std::lround(ticks_per_second / animation.frame_rate));
  // The index comes first, so that it plays while it downloads.
  const std::size_t data_offset = type.size() + movie_of(stream, size, frame_ticks, 0).size() + 8;
  return type + movie_of(stream, size, frame_ticks, data_offset) + box("mdat", stream.data);
}

}  // namespace understudy
