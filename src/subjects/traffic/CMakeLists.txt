sosie_library(subjects/traffic PUBLIC sosie_subjects PRIVATE pugixml::pugixml ZLIB::ZLIB
              WITHOUT worker)

# libsumo holds one simulation for each process, and is slow to load, so it has a program of its own.
if(SOSIE_SUMO)
  sosie_library(subjects/traffic/worker PUBLIC sosie_subjects_traffic
                PRIVATE ${SUMO_LIBRARY} pugixml::pugixml ${CMAKE_DL_LIBS})
  target_include_directories(sosie_subjects_traffic_worker SYSTEM PRIVATE ${SUMO_HEADERS})
  add_executable(sosie-sumo worker/main.cpp)
  target_link_libraries(sosie-sumo PRIVATE sosie_subjects_traffic_worker)
endif()
