// Ruby installs signal handlers without SA_ONSTACK, and such a handler overflows
// any of Go's small stacks that it lands on.
#pragma once

namespace kirin {

// Call before ruby_init(). From then on Ruby's handlers have the flag as they are installed.
void guardRubysSignals();

// Call once Ruby runs. Where guardRubysSignals() cannot reach into Ruby, which is
// on macOS, this adds the flag now and after each Signal.trap.
void adoptRubysSignals();

} // namespace kirin
