#pragma once

#include <string>
#include <vector>

namespace understudy::viewer {

/// Notes in the window's lower right corner.
class Messages {
 public:
  /// A problem stays until it is dismissed; anything else fades.
  void add(std::string words, bool problem);
  void draw();
  /// Empty if there is none.
  std::string first_problem() const;

 private:
  struct Message {
    std::string words;
    bool problem = false;
    double seconds_shown = 0;
  };

  std::vector<Message> messages_;
};

}  // namespace understudy::viewer
