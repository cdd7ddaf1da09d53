# A machine is converted, and tested by purposes, as its transition system.
sosie_library(subjects/machine PUBLIC sosie_subjects_system)
