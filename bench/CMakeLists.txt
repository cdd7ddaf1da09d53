# A baseline gets what a compiled model gets: full optimisation for this processor.
foreach(model nand tandem rescue platoon)
  add_executable(${model}_baseline ${model}_baseline.cpp)
  target_compile_options(${model}_baseline PRIVATE -O3 -march=native)
endforeach()
target_link_libraries(tandem_baseline PRIVATE sosie_support)
target_link_libraries(platoon_baseline PRIVATE Boost::boost)

add_executable(message_cost EXCLUDE_FROM_ALL message_cost.cpp)
target_link_libraries(message_cost PRIVATE sosie_runs)
