cmake_minimum_required(VERSION 3.25)
# LLVM's package probes its dependencies with the C compiler.
project(sosie VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "workbench for verifying and testing systems of systems")

option(SOSIE_TESTS "Build the tests and the benchmark baselines" ON)
option(SOSIE_SUMO "Build the worker that runs traffic policies on SUMO" ON)
option(SOSIE_Z3 "Decide with Z3 whether mutants of architectures are equivalent" ON)
option(SOSIE_MPI "Build the module that spreads work over the ranks of mpirun" ON)
option(SOSIE_FUZZ "Build the libFuzzer targets, which needs Clang and a sanitizer" OFF)
option(SOSIE_WERROR "Treat warnings as errors" OFF)
set(SOSIE_SANITIZERS "" CACHE STRING "Value for -fsanitize, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE)
  # With a base directory, checkouts in different places share the cache. In depend mode, a miss
  # does not run the preprocessor a second time.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1 ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld HAVE_LLD)
if(HAVE_LLD)
  add_link_options(-fuse-ld=lld -Wl,--gc-sections)
endif()

# The interpreter must round exactly as compiled models do, so nothing is fused.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
if(SOSIE_WERROR)
  add_compile_options(-Werror)
endif()
if(SOSIE_SANITIZERS)
  add_compile_options(-fsanitize=${SOSIE_SANITIZERS} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SOSIE_SANITIZERS})
  # This check reads a mark before each function that is called, and compiled models have none.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
endif()

find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
# These two are used as headers alone, and bring no CMake files.
find_path(DTL_HEADERS dtl/dtl.hpp REQUIRED)
find_path(XXHASH_HEADERS xxhash.h REQUIRED)
if(SOSIE_SUMO)
  # Debian has SUMO's own CMake files in a large package of tools that nothing else here needs.
  find_library(SUMO_LIBRARY sumocpp HINTS ENV SUMO_HOME PATH_SUFFIXES bin lib REQUIRED)
  find_path(SUMO_HEADERS libsumo/libsumo.h HINTS ENV SUMO_HOME PATH_SUFFIXES include src REQUIRED)
endif()

if(SOSIE_Z3)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)
endif()

if(SOSIE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()

add_subdirectory(src)
if(SOSIE_SANITIZERS)
  # Optimising checked code is slow, and pays only where the tests spend their time.
  foreach(library support stats model lts engine analyses_localization subjects_machine)
    target_compile_options(sosie_${library} PRIVATE -O1)
  endforeach()
endif()
include(packaging.cmake)
if(SOSIE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
