#pragma once

#include <string>
#include <string_view>

namespace understudy::nfl {

/// The role of a position or role in any case: DB for "cb". Empty if it is unknown.
std::string_view role_of(std::string_view position);
/// 1 for a role of the offence, -1 for one of the defence, otherwise 0.
int side_of(std::string_view role);
/// Every role with its positions, for a message.
std::string known_roles();

}  // namespace understudy::nfl
