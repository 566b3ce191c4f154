// What Go needs of the system. Where it lacks any of it, Go ends the whole process.
#pragma once

#include <string>

namespace kirin {

// Returns "" if Go can start, and otherwise the reason why not.
std::string unmetRequirement();

} // namespace kirin
