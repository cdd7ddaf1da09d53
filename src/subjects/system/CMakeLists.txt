sosie_library(subjects/system PUBLIC sosie_subjects)
