# Each folder is one library, which may link only what is listed before it.
function(sosie_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(sosie_${folder} STATIC ${sources})
  target_include_directories(sosie_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(sosie_${folder} ${ARGN})
endfunction()

sosie_library(support PUBLIC fmt::fmt)
sosie_library(stats PUBLIC sosie_support PRIVATE Boost::boost)

sosie_library(model PUBLIC sosie_support)
sosie_library(runs PUBLIC sosie_model Threads::Threads
              PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
sosie_library(lts PUBLIC sosie_support)

sosie_library(formats PUBLIC sosie_model sosie_lts
              PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

sosie_library(external PUBLIC sosie_runs PRIVATE nlohmann_json::nlohmann_json)

# Linked statically, LLVM starts in less than half the time.
llvm_map_components_to_libnames(llvm_libraries orcjit native passes)
sosie_library(engine PUBLIC sosie_external PRIVATE Boost::boost ${llvm_libraries})
target_include_directories(sosie_engine SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
sosie_library(check PUBLIC sosie_runs sosie_stats)
sosie_library(localize PUBLIC sosie_runs sosie_stats)
sosie_library(mutation PUBLIC sosie_formats sosie_runs sosie_stats
              PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)

sosie_library(slice PUBLIC sosie_formats sosie_engine sosie_stats)
sosie_library(traffic PUBLIC sosie_mutation
              PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json ZLIB::ZLIB)
sosie_library(machines PUBLIC sosie_mutation PRIVATE nlohmann_json::nlohmann_json)
sosie_library(energy PUBLIC sosie_mutation PRIVATE nlohmann_json::nlohmann_json)
if(SOSIE_Z3)
  target_link_libraries(sosie_energy PRIVATE PkgConfig::Z3)
  set_source_files_properties(energy/solver/z3.cpp PROPERTIES COMPILE_DEFINITIONS SOSIE_Z3)
endif()

sosie_library(commands PUBLIC sosie_slice sosie_check sosie_localize sosie_traffic sosie_energy
              sosie_machines PRIVATE nlohmann_json::nlohmann_json)
sosie_library(report PUBLIC sosie_commands PRIVATE nlohmann_json::nlohmann_json)

sosie_library(cli PUBLIC sosie_report PRIVATE CLI11::CLI11)
target_compile_definitions(sosie_cli PRIVATE SOSIE_VERSION="${PROJECT_VERSION}"
                           SOSIE_SUMMARY="${PROJECT_DESCRIPTION}")

if(SOSIE_FUZZ)
  foreach(reader support model lts formats external traffic machines energy)
    target_compile_options(sosie_${reader} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  target_compile_options(sosie_commands PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

add_executable(sosie cli/main.cpp)
target_link_libraries(sosie PRIVATE sosie_cli)

# libsumo holds one simulation for each process, and is slow to load, so it has a program of its own.
if(SOSIE_SUMO)
  sosie_library(sumo PUBLIC sosie_traffic PRIVATE ${SUMO_LIBRARY} pugixml::pugixml ${CMAKE_DL_LIBS})
  target_include_directories(sosie_sumo SYSTEM PRIVATE ${SUMO_HEADERS})
  add_executable(sosie-sumo sumo/main.cpp)
  target_link_libraries(sosie-sumo PRIVATE sosie_sumo)
  add_dependencies(sosie sosie-sumo)
endif()

if(SOSIE_MPI)
  add_library(sosie-mpi MODULE mpi/transport.cpp)
  set_target_properties(sosie-mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(sosie-mpi PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(sosie-mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(sosie sosie-mpi)
endif()
