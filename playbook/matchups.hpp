#pragma once

#include "engine/play/spread.hpp"

// One play against other defences.
namespace understudy {

/// `defence` is a call, a play file whose defence to take, or a policy file. A policy plays the backs and
/// linebackers from where the play has them.
Play against(const Play& play, const std::string& defence);

/// The play's call with this word put in, in place of any other of its kind. A blitz that it has is taken
/// out.
std::string call_with(const Play& play, const std::string& word);

struct Matchup {
  std::string defence;  ///< In a coach's words.
  Play play;
  Spread spread;

  /// Such as "6.1 yd a play: 64% completion, 30% incompletion, 6% sack".
  std::string summary() const;
  /// The play, named for its defence and with that summary as its notes.
  Play card() const;
};

std::vector<Matchup> against_each(const Play& play, const std::vector<std::string>& defences,
                                  std::size_t times, std::uint64_t seed = 1, const Progress& progress = {});

}  // namespace understudy
