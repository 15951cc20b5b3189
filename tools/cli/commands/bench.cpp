#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "jobs/results.hpp"

namespace grove::cli {
namespace {

struct Sample {
    double seconds = 0;
    Timings timings{};
    double tiles = 0;  // of the first bounding box, for every round
    Record result{};
    std::string text{};
    std::uint64_t digest = 0;
};

std::uint64_t digest_of(const Grove& grove) {
    std::uint64_t digest = 0;
    std::vector<std::uint64_t> words;
    for (const Box box : grove.occupied()) {
        words.resize(Grove::words_to_read(box));
        grove.read(box, words);
        digest = 31 * digest + std::hash<std::string_view>{}({reinterpret_cast<const char*>(words.data()),
                                                              words.size() * sizeof(words[0])});
    }
    return digest;
}

// The job as `solve` or `run` would do it, but from a file that is in memory.
Sample take_sample(const Arguments& arguments, const Input& input, const std::string& bytes) {
    const Options options = arguments.options.beside(std::ssize(bytes));
    const auto start = Clock::now();
    if (needs_only_the_border(arguments)) {
        const Part1 part1 = input.file ? parse_part1(bytes, arguments.reading, options, input.name())
                                       : input.part1({}, options);
        const double seconds = seconds_since(start);
        return {seconds,
                {seconds - part1.report.seconds, part1.report},
                static_cast<double>(part1.empty_tiles + part1.elves) * kPart1Round,
                Record().add("elves", part1.elves).add("part1", part1.empty_tiles),
                fmt::format("Part 1:  {}\n", part1.empty_tiles)};
    }

    Grove grove = input.file ? parse(bytes, arguments.reading, options, input.name())
                             : input.load(arguments.reading, options);
    const double reading = seconds_since(start), area = static_cast<double>(grove.bounds().area());
    const Int first_round = grove.round();
    const std::optional<Int> last_round = arguments.part == 1 ? kPart1Round : arguments.last_round(grove);
    const Report report = last_round ? play_to(grove, *last_round, options) : solve(grove, options).report;
    return {seconds_since(start),
            {reading, report},
            area * static_cast<double>(grove.round() - first_round),
            add_state(Record(), grove, report),
            describe_state(grove, report),
            digest_of(grove)};
}

double quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    return std::lerp(sorted[static_cast<std::size_t>(place)],
                     sorted[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
}

}  // namespace

int bench_command(const Arguments& arguments, Console& console) {
    if (arguments.part && (arguments.to_round || arguments.rounds))
        throw UsageError("--part names the last round itself");
    const Input input = arguments.inputs[0];
    const std::string bytes = input.file ? read_bytes(*input.file, arguments.options) : "";

    console.progress().count(0, arguments.repeat, "repeats");
    Sample best = take_sample(arguments, input, bytes);
    double best_rounds = best.seconds - best.timings.reading_seconds;
    std::vector<double> times{best.seconds};
    const std::string result = best.result.json();
    while (std::ssize(times) < arguments.repeat) {
        console.progress().count(std::ssize(times), arguments.repeat, "repeats");
        Sample sample = take_sample(arguments, input, bytes);
        if (sample.digest != best.digest || sample.result.json() != result)
            throw Error(fmt::format("repeat {} gave another result than the first", times.size() + 1));
        times.push_back(sample.seconds);
        best_rounds = std::min(best_rounds, sample.seconds - sample.timings.reading_seconds);
        if (sample.seconds < best.seconds) best = std::move(sample);
    }

    std::vector<double> samples_us(times.size());
    std::ranges::transform(times, samples_us.begin(), microseconds);
    std::ranges::sort(times);
    const Report& report = best.timings.rounds;
    const double tiles_per_second = std::round(best.tiles / best.seconds);
    best.result.add("kernel", report.kernel)
        .add("threads", Int{report.threads})
        .add("repeat", arguments.repeat)
        .add("best_us", microseconds(times.front()))
        .add("median_us", microseconds(quantile(times, 0.5)))
        .add("lower_quartile_us", microseconds(quantile(times, 0.25)))
        .add("upper_quartile_us", microseconds(quantile(times, 0.75)))
        .add("worst_us", microseconds(times.back()))
        .add("best_rounds_us", microseconds(best_rounds))
        .add("tiles_per_s", tiles_per_second)
        .add("samples_us", samples_us);
    const auto time_at = [&](double share) { return describe_seconds(quantile(times, share)); };
    best.text += fmt::format(
        "Kernel:  {}\nThreads: {}\nBest:    {} (rounds alone {})\nMedian:  {} of {}\n"
        "Spread:  {} to {} for the middle half; the worst {}\nRate:    {:.0f} million tiles a second\n",
        report.kernel, report.threads, time_at(0), describe_seconds(best_rounds), time_at(0.5),
        arguments.repeat, time_at(0.25), time_at(0.75), time_at(1), tiles_per_second / 1e6);
    print_result(arguments, console, input, best.result, best.text, best.timings);
    return kDone;
}

}  // namespace grove::cli
