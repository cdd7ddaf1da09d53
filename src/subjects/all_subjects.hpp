#pragma once

#include "subjects/subject.hpp"

namespace sosie::subjects {

/// One new object for each kind of subject. CMake writes this function from the list in
/// `subjects/CMakeLists.txt`.
Subjects all_subjects();

}  // namespace sosie::subjects
