// Runs of a solver on maps, and how they came out.
#pragma once

#include <sstream>

#include "check/process.hpp"

namespace grove::checker {

// A map as a solver gets it.
struct Map {
    static Map example() {
        const Grove grove = parse("....#..\n..###.#\n#...#.#\n.#...##\n#.###..\n##.#.##\n.#..#..");
        return {"the example", grove, grove.bounds()};
    }

    void write(std::ostream& out, std::string_view line_end, bool ends_last_line,
               const std::stop_token& stop) const;
    [[nodiscard]] std::string text(const Options& options) const;

    std::string name;
    Grove grove;
    Box board;  // the tiles of its file, from (0, 0)
};

enum class Fault { None, Part1, Part2, Crash, Timeout };

struct Trial {
    [[nodiscard]] bool has_ended_well() const { return ran.end == Ran::End::Exited; }
    [[nodiscard]] bool lacks(std::size_t part) const { return right.at(part) && !found.answers.at(part); }
    [[nodiscard]] bool agrees() const { return has_ended_well() && found.answers == right; }
    [[nodiscard]] bool mentions_an_answer() const;  // a right one, anywhere at all

    Map map;
    Int rounds = 0;   // that a solver has to play, about
    Answers right{};  // of the parts that are checked
    Ran ran{};
    Found found{};
    Fault fault = Fault::None;  // a missing answer is none
    std::optional<double> grove_seconds{};
};

struct Probing {
    // Its output follows the map, or not. Or it crashes or hangs, and may have shown that it got the map.
    enum Result { Follows, Ignores, Fails, FailsOnTheMap } result;
    Trial trial;  // a probe that failed, if any did
};

class Examiner {
public:
    using Run = std::function<Ran(const Map& map, double timeout)>;

    struct Settings {
        std::optional<Int> only_part{};
        std::optional<double> timeout{};
        Box own_board{};  // of the user's map, for which the solver may have been made
    };

    Examiner(Run run, const Settings& settings, const Options& options)
        : run_(std::move(run)), settings_(settings), options_(options) {}

    // Learns where the answers are.
    Probing probe();

    // A map that `is_a_part` of an earlier one has hung if it takes much longer than any so far.
    Trial examine(Map map, bool is_a_part = false);

    [[nodiscard]] Map puzzle(std::uint64_t seed = 1) const;

    // It has to give the answers of this trial and of the probes.
    [[nodiscard]] std::optional<std::string> mistake_behind(const Trial& trial) const;

private:
    void judge(Trial& trial) const;

    Run run_;
    Settings settings_;
    const Options& options_;
    AnswerFinder finder_;
    std::vector<Trial> probes_;
    double slowest_ = 0;  // of the runs that ended
};

// Makes `smallest` smaller for as long as that gains, and it fails in the same way. It is whole whenever
// `on_trial` is called or this throws.
void shrink(Trial& smallest, Examiner& examiner, const std::function<void()>& on_trial);

}  // namespace grove::checker
