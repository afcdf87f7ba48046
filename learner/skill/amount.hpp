#pragma once

#include "learner/skill/local_fit.hpp"

namespace understudy::learner {

/// How far from its frame a choice aims.
class Amount {
 public:
  enum class Method : std::uint8_t {
    mode,   ///< The trees' votes, blended around their densest spot.
    mean,   ///< All of them, which is the better guess where the teacher scatters around one value.
    plane,  ///< A LocalFit.
  };

  struct Certainty {
    float support = 1;  ///< The share of the votes within tolerance of the answer.
    float spread = 0;   ///< Their mean distance from it, in tolerances.
  };

  static Amount learn(const Problem& problem, float tolerance, const Growth& growth, bool with_trees);

  bool fixed() const { return lowest_.empty(); }
  bool has_model() const { return !forest_.empty() || !local_.empty(); }
  const Values& usual() const { return usual_; }

  Certainty predict(ValueView features, float tolerance, Forest::Scratch& scratch,
                    std::span<float> offset) const;
  Certainty settle(EntityRows votes, float tolerance, std::span<float> offset) const;
  /// Keeps an offset within what the teacher did. The amount must not be fixed.
  void confine(std::span<float> offset) const;
  bool sound(std::size_t features, std::size_t size) const;

  bool offers(Method method) const { return method != Method::plane || !local_.empty(); }
  void use(Method method) { method_ = offers(method) ? method : Method::mean; }
  /// Frees what the method in use does not need.
  void trim();
  void index() { local_.index(); }

  friend void fields(auto& io, Amount& a) {
    io(a.usual_, a.lowest_, a.highest_, a.length_, a.forest_, a.local_, a.method_);
  }

 private:
  /// Confines the offset, and measures how the votes stand around it.
  Certainty finish(EntityRows votes, float tolerance, std::span<float> offset) const;

  Values usual_;
  Values lowest_, highest_;  ///< Of what the teacher did. Empty if the offset is always the usual one.
  float length_ = 0;         ///< Of every offset, if they differ only in direction.
  Forest forest_;
  LocalFit local_;
  Method method_ = Method::mode;
};

}  // namespace understudy::learner
