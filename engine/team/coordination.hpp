#pragma once

#include "engine/play/grammar.hpp"

// Coordination points: the rules `signal` and `await`, which a task takes as one.
namespace understudy {

/// The event that the step announces, or waits for. Null if it is no such step.
const std::string* signal_in(const WrittenStep& step);
const std::string* awaited_in(const WrittenStep& step);
double timeout_of(const WrittenStep& step);
bool signals(const TeamPlay::Task& task, std::string_view event);
/// All that the file's team plays announce.
Grammar::Names signals_of(const Play& play);

/// Refuses a state in which some task would wait for ever, naming who waits for whom. `given` are the events
/// that need no signal.
void check_waits(const Play& play, const TeamPlay& owner, const TeamPlay::State& state, Grammar::Names given);

}  // namespace understudy
