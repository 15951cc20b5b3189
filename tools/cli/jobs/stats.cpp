#include "jobs/stats.hpp"

#include <fmt/compile.h>

#include <array>
#include <charconv>
#include <fstream>
#include <utility>

namespace grove::cli {
namespace {

constexpr std::string_view kHeader = "round,moved,left,top,width,height,empty\n";

// The round of a row that could be from the run that led to `start`.
std::optional<Int> round_of(std::string_view row, const Figures& start) {
    std::array<Int, 7> values{};
    values[1] = -1;  // for an empty field
    for (Int& value : values) {
        const std::string_view field = row.substr(0, row.find(','));
        std::from_chars(field.data(), field.data() + field.size(), value);
        if (value < -kMaxRound || value > kMaxSide * kMaxSide) return std::nullopt;
        row.remove_prefix(std::min(field.size() + 1, row.size()));
    }
    const auto [round, moved, left, top, width, height, empty] = values;
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide) return std::nullopt;

    // A side of the box moves by at most a tile a round, and a settled grove plays no further.
    const Box then{left, top, left + width, top + height}, now = start.bounds;
    const Int between = std::abs(start.round - round);
    const bool fits = then.area() - empty == now.area() - start.empty_tiles &&
                      then.grown(between).contains(now) && now.grown(between).contains(then) &&
                      (moved != 0 || round == 0 || round > start.round);
    return fits ? std::optional(round) : std::nullopt;
}

}  // namespace

void Stats::add(std::span<const Figures> rows, const Schedule& schedule) {
    if (!std::exchange(started_, true) && keep_earlier_rows(rows.front(), schedule)) rows = rows.subspan(1);
    fmt::memory_buffer text;
    for (const auto& [round, moved, box, empty] : rows) {
        fmt::format_to(fmt::appender(text), FMT_COMPILE("{},{},{},{},{},{},{}\n"), round,
                       moved ? fmt::format_int(*moved).c_str() : "", box.left, box.top, box.width(),
                       box.height(), empty);
    }
    output_.write({text.data(), text.size()});
    output_.commit();
}

bool Stats::keep_earlier_rows(const Figures& start, const Schedule& schedule) {
    std::ifstream file(output_.file());
    std::size_t kept = 0;
    std::optional<Int> last;
    Int step = schedule.every;
    std::string line;
    const bool resumes = !start.moved;
    if (resumes && std::getline(file, line) && line + "\n" == kHeader) {
        // A run that was killed has rows past its checkpoint,
        // and one that was told to end there has a last row that an unbroken run would not.
        while (std::getline(file, line) && !file.eof()) {
            const std::optional<Int> round = round_of(line, start);
            const bool extra = last && round == start.round && start.round % schedule.every != 0 &&
                               round != schedule.to_round;
            if (!round) last.reset();
            if (!round || round > start.round || extra) break;
            step = std::max(step, *round - last.value_or(*round));
            kept += line.size() + 1;
            last = round;
        }
        if (last && start.round - *last > step) last.reset();  // the run that led here would have gone on
    }

    std::error_code error;
    if (std::filesystem::exists(output_.file(), error))
        std::filesystem::resize_file(output_.file(), last ? kHeader.size() + kept : 0, error);
    if (error) throw IoError(output_.file().string(), "write", error.value());
    if (!last) output_.write(kHeader);
    return last == start.round || (last && start.round % schedule.every != 0);
}

}  // namespace grove::cli
