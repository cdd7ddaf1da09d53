# A program is checked as a model whose states come from outside the engine.
sosie_library(subjects/program PUBLIC sosie_subjects_model)
