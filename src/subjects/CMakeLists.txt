# The kinds of subject, in the order in which the help lists their options. Each is a folder whose
# CMakeLists.txt makes the library sosie_subjects_NAME, and which defines `add_NAME_subjects`.
set(subjects
    model
    program
    traffic
    energy
    system
    machine
)

sosie_library(subjects PUBLIC sosie_analyses_mutation sosie_engine nlohmann_json::nlohmann_json
              WITHOUT "[^/]+")

foreach(subject ${subjects})
  add_subdirectory(${subject})
  list(APPEND libraries sosie_subjects_${subject})
  string(APPEND declarations "void add_${subject}_subjects(Subjects& subjects);\n")
  string(APPEND calls "  add_${subject}_subjects(subjects);\n")
endforeach()

configure_file(all_subjects.cpp.in all_subjects.cpp @ONLY)
add_library(sosie_all_subjects STATIC ${CMAKE_CURRENT_BINARY_DIR}/all_subjects.cpp)
target_link_libraries(sosie_all_subjects PUBLIC ${libraries})
