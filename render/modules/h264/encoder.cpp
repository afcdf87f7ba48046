#include <memory>

#include <wels/codec_api.h>

#include "common/refusal.hpp"
#include "render/video.hpp"

namespace understudy {
namespace {

void check(int status, glm::ivec2 size) {
  if (status != 0)
    throw Refusal(
        formatted("OpenH264 cannot make a video of {} by {} pixels; choose another width", size.x, size.y));
}

/// As planes of Y, Cb and Cr by BT.709, with the last two at half the size.
std::vector<unsigned char> planes_of(const Pixels& pixels, glm::ivec2 size) {
  const std::size_t width = size.x;
  std::vector<unsigned char> planes(pixels.size() * 3 / 2);
  unsigned char* blue = &planes[pixels.size()];
  unsigned char* red = blue + pixels.size() / 4;
  for (std::size_t row = 0; row < pixels.size(); row += 2 * width) {
    for (std::size_t corner = row; corner < row + width; corner += 2) {
      glm::ivec3 sum{};
      for (const std::size_t at : {corner, corner + 1, corner + width, corner + width + 1}) {
        const Colour colour = Colour::of(pixels[at]);
        planes[at] = 16 + (47 * colour.red + 157 * colour.green + 16 * colour.blue + 128) / 256;
        sum += glm::ivec3(colour.red, colour.green, colour.blue);
      }
      *blue++ = (128 * 1024 + 512 - 26 * sum.r - 86 * sum.g + 112 * sum.b) / 1024;
      *red++ = (128 * 1024 + 512 + 112 * sum.r - 102 * sum.g - 10 * sum.b) / 1024;
    }
  }
  return planes;
}

SEncParamExt settings_for(ISVCEncoder& encoder, glm::ivec2 size, double frame_rate) {
  SEncParamExt settings;
  encoder.GetDefaultParams(&settings);
  SSpatialLayerConfig& layer = settings.sSpatialLayers[0];
  settings.iPicWidth = layer.iVideoWidth = size.x;
  settings.iPicHeight = layer.iVideoHeight = size.y;
  settings.fMaxFrameRate = layer.fFrameRate = static_cast<float>(frame_rate);
  settings.iRCMode = RC_OFF_MODE;
  settings.bEnableFrameSkip = false;
  settings.bEnableBackgroundDetection = false;  // It leaves trails behind what moves over flat colour.
  settings.uiIntraPeriod = static_cast<unsigned>(4 * frame_rate);
  settings.eSpsPpsIdStrategy = CONSTANT_ID;
  layer.uiProfileIdc = PRO_BASELINE;
  layer.iDLayerQp = 20;
  layer.bVideoSignalTypePresent = layer.bColorDescriptionPresent = true;
  layer.uiColorPrimaries = CP_BT709;
  layer.uiTransferCharacteristics = TRC_BT709;
  layer.uiColorMatrix = CM_BT709;
  return settings;
}

std::vector<std::string> units_of(const SFrameBSInfo& frame) {
  std::vector<std::string> units;
  for (const SLayerBSInfo& layer : std::span(frame.sLayerInfo, frame.iLayerNum)) {
    const char* bytes = reinterpret_cast<const char*>(layer.pBsBuf);
    for (const int length : std::span(layer.pNalLengthInByte, layer.iNalCount)) {
      const std::string_view unit(std::exchange(bytes, bytes + length), length);
      units.emplace_back(unit.substr(unit.find('\1') + 1));
    }
  }
  return units;
}

H264Module::Frames encode(std::size_t frames, double frame_rate, glm::ivec2 size,
                          const std::function<Pixels(std::size_t)>& pixels) {
  ISVCEncoder* made = nullptr;
  check(WelsCreateSVCEncoder(&made), size);
  const std::unique_ptr<ISVCEncoder, void (*)(ISVCEncoder*)> encoder(made, WelsDestroySVCEncoder);
  int quiet = WELS_LOG_QUIET;
  encoder->SetOption(ENCODER_OPTION_TRACE_LEVEL, &quiet);
  const SEncParamExt settings = settings_for(*encoder, size, frame_rate);
  check(encoder->InitializeExt(&settings), size);
  H264Module::Frames encoded;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    std::vector<unsigned char> planes = planes_of(pixels(frame), size);
    const SSourcePicture picture{
        .iColorFormat = videoFormatI420,
        .iStride = {size.x, size.x / 2, size.x / 2},
        .pData = {planes.data(), &planes[planes.size() / 6 * 4], &planes[planes.size() / 6 * 5]},
        .iPicWidth = size.x,
        .iPicHeight = size.y,
        .uiTimeStamp = static_cast<long long>(1000 * static_cast<double>(frame) / frame_rate)};
    SFrameBSInfo output{};
    check(encoder->EncodeFrame(&picture, &output), size);
    encoded.push_back(units_of(output));
  }
  return encoded;
}

}  // namespace

extern "C" const H264Module* understudy_module() {
  static constexpr H264Module offered{encode};
  return &offered;
}

}  // namespace understudy
