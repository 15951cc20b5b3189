find_package(benchmark REQUIRED)

add_executable(grove_benchmarks files.cpp machine_limit.cpp main.cpp rounds.cpp two_pass.cpp)
grove_target_defaults(grove_benchmarks)
target_link_libraries(grove_benchmarks PRIVATE grove_pictures grove_reference benchmark::benchmark)

# Each benchmark checks its result, so one pass over the quick ones is a test.
add_test(NAME Benchmarks.CheckTheirResults
         COMMAND grove_benchmarks --benchmark_min_time=0 "--benchmark_filter=-side:[0-9]{4}|^render")
