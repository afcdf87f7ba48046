#pragma once

#include <map>
#include <string>

#include "learner/perceive/examples.hpp"

namespace understudy::learner {

/// Adds samples that were taught live to the episodes that their spells began.
class EpisodeJoiner {
 public:
  explicit EpisodeJoiner(Episodes episodes);

  /// Of the unfinished episode with this heading's names, which is begun if there is none.
  std::vector<Sample>& samples_of(const Episode& heading);
  Episodes take() { return std::move(episodes_); }

 private:
  struct Open {
    std::size_t index = 0;
    Episode* own = nullptr;  ///< Once it has been copied.
  };

  Episodes episodes_;
  std::map<std::string, Open> open_;
};

/// All the samples of a policy whose fit learned from only some. They are packed without loss, since they are
/// seldom read, and adding to a copy leaves what is there shared.
class SampleStore {
 public:
  struct Piece {
    Episode heading;  ///< With no samples.
    std::string bytes;
  };

  explicit SampleStore(const Episodes& episodes);

  /// Each goes on with the unfinished episode of its name, if there is one.
  void add(const Episodes& live);
  Episodes episodes() const;
  std::size_t sample_count() const { return sample_count_; }
  const std::vector<std::shared_ptr<const Piece>>& pieces() const { return pieces_; }

 private:
  std::vector<std::shared_ptr<const Piece>> pieces_;
  std::size_t first_live_ = 0;
  std::size_t sample_count_ = 0;
};

}  // namespace understudy::learner
