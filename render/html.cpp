#include "render/html.hpp"

#include "common/text.hpp"

namespace understudy {
namespace {

constexpr std::string_view style = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 3rem; border-bottom: 1px solid #c3c9cf }
.table { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 0.9rem; overflow-wrap: normal }
th, td { padding: 0.25rem 0.7rem; text-align: right; border-bottom: 1px solid #e3e6ea }
td { white-space: nowrap }
th:first-child, td:first-child { text-align: left; white-space: normal }
figure { margin: 2rem 0 }
figcaption { color: #56606b }
img, canvas { max-width: 100% }
.failed { color: #b3261e }
button { font: inherit; padding: 0.5rem 1.2rem; margin-right: 0.5rem; cursor: pointer }
)";

}  // namespace

std::string html_text(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      safe += letter;
    } else {
      safe += formatted("&#{};", static_cast<int>(letter));
    }
  }
  return safe;
}

std::string svg_address(std::string_view svg) {
  std::string address = "data:image/svg+xml,";
  for (const char letter : svg) {
    if (letter >= ' ' && std::string_view("%#\"&<>").find(letter) == std::string_view::npos) {
      address += letter;
    } else {
      address += formatted("%{:02X}", static_cast<unsigned char>(letter));
    }
  }
  return address;
}

std::string html_page(std::string_view title, std::string_view body) {
  return formatted(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width\">\n"
      "<link rel=\"icon\" "
      "href=\"data:,\">\n<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n{2}</html>\n",
      html_text(title), style, body);
}

}  // namespace understudy
