#include "common/embedded.hpp"
#include "common/refusal.hpp"
#include "render/html.hpp"
#include "render/solid/gltf.hpp"

EMBED_FILE(understudy_page, UNDERSTUDY_PAGE);
EMBED_FILE(understudy_script, UNDERSTUDY_SCRIPT);

namespace understudy {

std::string webxr_page(std::string_view title, std::string_view glb) {
  const std::string_view script = understudy_script;
  if (script.empty()) {
    throw Refusal(
        "this copy of Understudy was built without three.js, which a page needs; export a .glb, or run "
        "'./dev build' again where npm can fetch it");
  }
  return formatted(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n{}"
      "<script id=\"clip\" type=\"text/plain\">{}</script>\n<script type=\"module\">{}</script>\n</html>\n",
      html_text(title), static_cast<const char*>(understudy_page), base64(glb), script);
}

}  // namespace understudy
