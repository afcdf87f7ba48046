#pragma once

#include <string>
#include <string_view>

namespace understudy {

/// Users' text as it must be written in a page, or in an attribute in double quotes, to stay text.
std::string html_text(std::string_view text);
/// An address that holds the picture itself, for the `src` of an image.
std::string svg_address(std::string_view svg);
/// A whole page that loads nothing from anywhere else. `body` is HTML.
std::string html_page(std::string_view title, std::string_view body);

}  // namespace understudy
