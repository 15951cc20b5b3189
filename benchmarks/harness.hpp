// What all benchmarks share: registration, counters and result checks.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

#include "grove/grove.hpp"

namespace grove::benchmarks {

using State = benchmark::State;

// Wall time, since threads are at work.
void add(const std::string& name, const std::function<void(State&)>& body);

// Marks the benchmark as failed and the program's exit status with it.
void check(State& state, bool result_is_right);

void count_cell_updates(State& state, double per_iteration);

inline std::string label(const char* key, Int value) {
    return "/" + std::string(key) + ":" + std::to_string(value);
}

void add_round_benchmarks();
void add_feature_benchmarks();
void add_file_benchmarks();
void add_machine_limits();
void add_many_cores_model();

}  // namespace grove::benchmarks
