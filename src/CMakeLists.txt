# Each folder is one library, which may link only what is listed before it. That of `a/b` is
# `sosie_a_b`. A subfolder that has a target of its own is named after WITHOUT.
function(sosie_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 library "" WITHOUT "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(library_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "/src/${folder}/${library_WITHOUT}/")
  endif()
  string(REPLACE / _ target sosie_${folder})
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} ${library_UNPARSED_ARGUMENTS})
endfunction()

sosie_library(support PUBLIC fmt::fmt PRIVATE ICU::uc)
target_include_directories(sosie_support SYSTEM PRIVATE ${XXHASH_HEADERS})
include(support/dtl.cmake)
sosie_library(stats PUBLIC sosie_support PRIVATE Boost::boost)

sosie_library(model PUBLIC sosie_support)
sosie_library(runs PUBLIC sosie_model Threads::Threads
              PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS} WITHOUT mpi)
sosie_library(lts PUBLIC sosie_support)

sosie_library(formats PUBLIC sosie_model sosie_lts
              PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

# Linked statically, LLVM starts in less than half the time.
llvm_map_components_to_libnames(llvm_libraries orcjit native passes)
sosie_library(engine PUBLIC sosie_runs PRIVATE Boost::boost ${llvm_libraries})
# A square root that must set errno cannot be computed for several numbers at once.
target_compile_options(sosie_engine PRIVATE -fno-math-errno)
target_include_directories(sosie_engine SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

sosie_library(analyses/estimation PUBLIC sosie_runs sosie_stats)
sosie_library(analyses/localization PUBLIC sosie_runs sosie_stats)
sosie_library(analyses/explanation PUBLIC sosie_analyses_localization)
sosie_library(analyses/mutation PUBLIC sosie_formats sosie_runs sosie_stats
              PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)
sosie_library(analyses/slicing PUBLIC sosie_formats sosie_engine sosie_stats)

add_subdirectory(subjects)

sosie_library(commands PUBLIC sosie_all_subjects)
sosie_library(report PUBLIC sosie_commands)

sosie_library(cli PUBLIC sosie_report PRIVATE CLI11::CLI11)
target_compile_definitions(sosie_cli PRIVATE SOSIE_VERSION="${PROJECT_VERSION}"
                           SOSIE_SUMMARY="${PROJECT_DESCRIPTION}")

if(SOSIE_FUZZ)
  foreach(reader support model lts formats subjects_program subjects_traffic subjects_machine
                 subjects_energy)
    target_compile_options(sosie_${reader} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  target_compile_options(sosie_subjects_model PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

add_executable(sosie cli/main.cpp)
target_link_libraries(sosie PRIVATE sosie_cli)

if(SOSIE_SUMO)
  add_dependencies(sosie sosie-sumo)
endif()

if(SOSIE_MPI)
  add_library(sosie-mpi MODULE runs/mpi/transport.cpp)
  set_target_properties(sosie-mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(sosie-mpi PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(sosie-mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(sosie sosie-mpi)
endif()
