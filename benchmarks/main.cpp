#include "commit.hpp"
#include "harness.hpp"

namespace grove::benchmarks {
namespace {

bool any_wrong = false;

}  // namespace

void add(const std::string& name, const std::function<void(State&)>& body) {
    benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

void check(State& state, bool result_is_right) {
    if (result_is_right) return;
    state.SkipWithError("wrong result");
    any_wrong = true;
}

void count_cell_updates(State& state, double per_iteration) {
    state.counters["cell_updates"] = {per_iteration, benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace grove::benchmarks

int main(int argc, char** argv) {
    using namespace grove::benchmarks;
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::AddCustomContext("commit", kCommit);
    benchmark::AddCustomContext("compiler", GROVE_COMPILER);
    for (const grove::KernelInfo& kernel : grove::kernels()) {
        if (kernel.is_default) benchmark::AddCustomContext("kernel", kernel.name);
    }
    add_machine_limits();
    add_many_cores_model();
    add_round_benchmarks();
    add_feature_benchmarks();
    add_file_benchmarks();
    const std::size_t ran = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return ran == 0 || any_wrong ? 1 : 0;
}
