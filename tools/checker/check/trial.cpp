#include "check/trial.hpp"

#include "check/numbers.hpp"

namespace grove::checker {

void Map::write(std::ostream& out, std::string_view line_end, bool ends_last_line,
                const std::stop_token& stop) const {
    std::vector<std::uint64_t> words(Grove::words_to_read({0, 0, board.right, 1}));
    std::string row(static_cast<std::size_t>(board.right), '.');
    for (Int y = 0; y < board.bottom; ++y, throw_if_stopped(stop)) {
        grove.read({0, y, board.right, y + 1}, words);
        for (std::size_t x = 0; x < row.size(); ++x) row[x] = ".#"[words[x / 64] >> x % 64 & 1];
        out << row << (ends_last_line || y + 1 < board.bottom ? line_end : "");
    }
}

std::string Map::text(const Options& options) const {
    require_memory(3 * board.area(), "the text of the map", options);
    std::ostringstream out;
    write(out, "\n", true, {});
    return out.str();
}

bool Trial::mentions_an_answer() const {
    const auto is_one = [&](const Number& number) { return std::ranges::count(right, number.value) > 0; };
    return std::ranges::any_of(numbers_in(ran.printed.out, Commas::PartNumbers), is_one);
}

Map Examiner::puzzle(std::uint64_t seed) const {
    constexpr Box kSmallest{0, 0, 32, 32}, kUsual{0, 0, 72, 72}, kLargest{0, 0, 128, 128};
    const Box own = settings_.own_board,
              board = own.contains(kSmallest) && kLargest.contains(own) ? own : kUsual;
    return {"a puzzle-sized map", generate({board.right, board.bottom, 0.5, seed}), board};
}

// The small probes have as many elves each, so that only what the rounds lead to differs between them.
// A solver that is made for one size may fail on those, and then gets some of that size.
Probing Examiner::probe() {
    std::optional<Trial> failure;
    for (const bool is_small : {true, false}) {
        finder_ = {}, probes_.clear();
        std::vector<Probe> probes;
        for (const std::uint64_t seed : {10U, 13U, 48U, 10U}) {
            Map map =
                is_small ? Map{"a small map", generate({12, 12, 0.5, seed}), {0, 0, 12, 12}} : puzzle(seed);
            Grove played = map.grove;
            const Solution solution = solve(played);
            const Trial& trial = probes_.emplace_back(examine(std::move(map)));
            if (!trial.has_ended_well()) break;
            probes.push_back({trial.ran.printed, {solution.part1.value(), solution.part2}});
        }
        if (probes.size() == probes_.size()) {
            finder_ = AnswerFinder(probes, {settings_.only_part != 2, settings_.only_part != 1});
            for (Trial& trial : probes_) judge(trial);
            const Trial& worst = *std::ranges::max_element(probes_, {}, &Trial::fault);
            return {finder_.follows_the_map() ? Probing::Follows : Probing::Ignores, failure.value_or(worst)};
        }
        if (is_small) failure = probes_.back();
    }
    // One output can have the number of an answer by chance, but not two.
    const bool got_the_map = failure.value().mentions_an_answer() && probes_.back().mentions_an_answer();
    return {got_the_map ? Probing::FailsOnTheMap : Probing::Fails, failure.value()};
}

Trial Examiner::examine(Map map, bool is_a_part) {
    Trial trial{std::move(map)};
    const Options beside = options_.beside(trial.map.grove.bytes());
    Grove played(trial.map.grove, options_);
    trial.rounds = play_to(played, kPart1Round, beside).settled_at.value_or(kPart1Round + 1);
    if (settings_.only_part != 2) trial.right[0] = played.empty_tiles();
    // A solver that goes on to part 2 unasked needs the time for it.
    if (settings_.only_part != 1 || played.elves() <= kMostMovesToReplay / 1000)
        trial.rounds = settle(played, beside).settled_at.value();
    if (settings_.only_part != 1) trial.right[1] = trial.rounds;

    constexpr double kSecondsToStart = 20, kSlowestMovesASecond = 20'000, kTimesTheSlowest = 5;
    const double moves = static_cast<double>(played.elves()) * static_cast<double>(trial.rounds);
    const bool has_ended_before = slowest_ > 0;  // if not, a long wait is probably for nothing
    const double usual =
        settings_.timeout.value_or(kSecondsToStart + (has_ended_before ? moves / kSlowestMovesASecond : 0));
    trial.ran = run_(trial.map, is_a_part ? std::min(usual, 1 + kTimesTheSlowest * slowest_) : usual);
    if (trial.ran.end != Ran::End::TimedOut) slowest_ = std::max(slowest_, trial.ran.seconds);
    judge(trial);
    return trial;
}

void Examiner::judge(Trial& trial) const {
    trial.found = finder_.find(trial.ran.printed, trial.right);
    const auto is_wrong = [&](std::size_t part) {
        return !trial.lacks(part) && trial.found.answers.at(part) != trial.right.at(part);
    };
    trial.fault = is_wrong(0) ? Fault::Part1 : is_wrong(1) ? Fault::Part2 : Fault::None;
    if (!trial.has_ended_well())
        trial.fault = trial.ran.end == Ran::End::Crashed ? Fault::Crash : Fault::Timeout;
}

std::optional<std::string> Examiner::mistake_behind(const Trial& trial) const {
    if (!trial.has_ended_well() || trial.map.grove.elves() > kMostMovesToReplay / trial.rounds)
        return std::nullopt;
    std::vector<Evidence> evidence{{trial.map.grove, trial.map.board, trial.rounds, trial.found.answers}};
    for (const Trial& probe : probes_)
        evidence.push_back({probe.map.grove, probe.map.board, probe.rounds, probe.found.answers});
    return known_mistake(evidence, options_.stop);
}

}  // namespace grove::checker
