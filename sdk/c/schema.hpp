#pragma once

#include "core/schema.hpp"
#include "sdk/c/understudy.h"

namespace understudy::c {

Schema schema_of(const us_schema& declared);

}  // namespace understudy::c
