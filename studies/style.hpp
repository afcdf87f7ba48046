#pragma once

#include "studies/match.hpp"

namespace understudy {

/// Names the teacher whose style one side's match statistics are nearest to. It is a linear discriminant
/// with a diagonal covariance, over the measures that the game marks as style.
class StyleClassifier {
 public:
  struct Examples {
    std::string teacher;
    std::vector<Statistics> matches;  ///< Two or more.
  };

  explicit StyleClassifier(const std::vector<Examples>& examples);
  /// Fits on matches that the scripted teachers play, each against each, itself included.
  static StyleClassifier of_teachers(const TeamGame& game, const std::vector<std::string>& teachers,
                                     const MatchOptions& options = {.matches = 10});

  const std::string& classify(const Statistics& statistics) const;
  /// From the teacher's average: the root mean square, over the measures, in match-to-match standard
  /// deviations. One of a teacher's own matches is about 1 away, and the total of many is nearer.
  double distance(const Statistics& statistics, std::string_view teacher) const;

 private:
  struct Centre {
    std::string name;
    std::vector<double> means;
  };

  std::vector<Centre> centres_;
  std::vector<double> variances_;  ///< Pooled over the teachers.
};

}  // namespace understudy
