# dtl 1.20 has a const member function that assigns to a member. Nothing calls it, but Clang 19
# rejects it all the same. So the build uses a copy of the headers that lacks this `const`.
set(corrected_headers ${PROJECT_BINARY_DIR}/corrected)
file(COPY ${DTL_HEADERS}/dtl DESTINATION ${corrected_headers} PATTERN Diff.hpp EXCLUDE)
file(READ ${DTL_HEADERS}/dtl/Diff.hpp diff_header)
string(REPLACE "enableTrivial () const" "enableTrivial ()" diff_header "${diff_header}")
file(CONFIGURE OUTPUT ${corrected_headers}/dtl/Diff.hpp CONTENT "@diff_header@" @ONLY)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/diff.cpp PROPERTIES
                            COMPILE_OPTIONS "-isystem${corrected_headers}")
