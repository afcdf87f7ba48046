#pragma once

#include <array>
#include <string_view>

#include "engine/scene.hpp"

// Hues are Okabe and Ito's, which colour-blind people can tell apart.
namespace understudy {

struct Palette {
  Colour background;  ///< Around a field, and behind a graph.
  Colour ground;
  Colour markings;
  Colour ink;  ///< Text and lines on the background or the ground.
  std::array<Colour, 2> teams;
  Colour ball;
  Colour highlight;  ///< What is selected, driven or live.
};

inline constexpr Palette screen_palette{.background = Colour::of(0x15181d),
                                        .ground = Colour::of(0x1f3a30),
                                        .markings = Colour::of(0x6f8f82),
                                        .ink = Colour::of(0xe8ebef),
                                        .teams = {Colour::of(0xe8762c), Colour::of(0x56b4e9)},
                                        .ball = Colour::of(0xffffff),
                                        .highlight = Colour::of(0xf0e442)};

inline constexpr Palette paper_palette{.background = Colour::of(0xffffff),
                                       .ground = Colour::of(0xffffff),
                                       .markings = Colour::of(0xc3c9cf),
                                       .ink = Colour::of(0x1b1f24),
                                       .teams = {Colour::of(0xd55e00), Colour::of(0x0072b2)},
                                       .ball = Colour::of(0x6b4a2b),
                                       .highlight = Colour::of(0xcc79a7)};

inline constexpr Palette daylight_palette{.background = Colour::of(0x356f38),
                                          .ground = Colour::of(0x3f8a43),
                                          .markings = Colour::of(0xf2f6f0),
                                          .ink = Colour::of(0xffffff),
                                          .teams = {Colour::of(0xe8641c), Colour::of(0x2f8fe0)},
                                          .ball = Colour::of(0xffffff),
                                          .highlight = Colour::of(0xf0e442)};

/// `from` at 0, and `to` at 1.
Colour blend(Colour from, Colour to, double share);

/// Of a bib or a cone, by one of the names in `kit_colours`.
Colour kit_colour(std::string_view name, const Palette& palette);

/// From orange at 0 through pale grey to blue at 1.
Colour quality_colour(double quality);

}  // namespace understudy
