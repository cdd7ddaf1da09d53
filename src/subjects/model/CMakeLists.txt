sosie_library(subjects/model PUBLIC sosie_subjects sosie_analyses_estimation
              sosie_analyses_explanation sosie_analyses_localization sosie_analyses_slicing)
