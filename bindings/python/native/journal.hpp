#pragma once

#include "common/refusal.hpp"
#include "recorder/journal.hpp"

namespace understudy::python {

/// Shared with those who record to it, so that closing it can leave none of them dangling.
struct OpenJournal {
  std::shared_ptr<Journal> journal;

  const std::shared_ptr<Journal>& get() const {
    if (!journal) throw Refusal("the journal is closed");
    return journal;
  }
};

}  // namespace understudy::python
