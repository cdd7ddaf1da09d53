#include "runs/ranks/launch.hpp"

#include <dlfcn.h>

#include <cstdlib>

#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace sosie::ranks {

// NOLINTBEGIN(concurrency-mt-unsafe): there is one thread.
std::unique_ptr<Transport> join_launched_job() {
  constexpr const char* size_variable = "OMPI_COMM_WORLD_SIZE";
  const char* const size = secure_getenv(size_variable);
  if (size == nullptr || parse_integer(size).value_or(1) < 2) {
    return nullptr;
  }
  // Open MPI's own modules look for its symbols among the global ones.
  void* const module = dlopen(path_of_own("sosie-mpi.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const entry = module != nullptr ? dlsym(module, "sosie_open_wire") : nullptr;
  if (entry == nullptr) {
    throw InputError(std::string("under mpirun, Sosie needs its module for MPI: ") + dlerror(),
                     "install the package `libopenmpi-dev`, and build Sosie with -DSOSIE_MPI=ON");
  }
  std::unique_ptr<Transport> transport(reinterpret_cast<decltype(&sosie_open_wire)>(entry)());
  // A Sosie that this one starts is no part of the job.
  unsetenv(size_variable);
  return transport;
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace sosie::ranks
