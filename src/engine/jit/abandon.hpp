#pragma once

namespace sosie::engine {

/// Stops all waiting for LLVM, so that an interrupted job can give its partial result. A
/// compilation may go on in the background, so the process must end without static destructors.
void abandon_compilations();

}  // namespace sosie::engine
