# An architecture is checked as the model of its automata.
sosie_library(subjects/energy PUBLIC sosie_subjects_model)
if(SOSIE_Z3)
  target_link_libraries(sosie_subjects_energy PRIVATE PkgConfig::Z3)
  set_source_files_properties(solver/z3.cpp PROPERTIES COMPILE_DEFINITIONS SOSIE_Z3)
endif()
