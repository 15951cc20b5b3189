#include "jobs/results.hpp"

#include <fmt/format.h>

namespace grove::cli {

namespace {

std::size_t name_width(const Inputs& inputs) {
    std::size_t width = 0;
    for (const std::string& file : inputs.files) width = std::max(width, printable(file).size());
    for (const Point size : inputs.sizes) width = std::max(width, Input{{}, {size.x, size.y}}.size().size());
    return width;
}

}  // namespace

Record identify(const Input& input) {
    if (input.file) return Record().add("file", *input.file);
    return Record().add("size", input.size()).add("density", input.map.density).add("seed", input.map.seed);
}

Record add_state(Record record, const Grove& grove, const Report& report) {
    return record.add("elves", grove.elves())
        .add("round", grove.round())
        .add_if_known("settled_at", report.settled_at)
        .add_box(grove);
}

std::string describe_state(const Grove& grove, const Report& report) {
    const Box box = grove.bounds();
    return fmt::format("Elves:   {}\nRound:   {}\nSettled: {}\nBox:     {}x{} at ({}, {})\nEmpty:   {}\n",
                       grove.elves(), grove.round(),
                       report.settled_at ? fmt::format("in round {}", *report.settled_at) : "not yet",
                       box.width(), box.height(), box.left, box.top, grove.empty_tiles());
}

void print_result(const Arguments& arguments, Console& console, const Input& input, Record record,
                  const std::optional<std::string>& text, const Timings& timings) {
    const Report& rounds = timings.rounds;
    const double skipped = rounds.box_tiles > 0 ? rounds.skipped_tiles / rounds.box_tiles : 0;
    if (arguments.timings) {
        record.add("reading_us", microseconds(timings.reading_seconds))
            .add("rounds_us", microseconds(rounds.seconds))
            .add("writing_us", microseconds(timings.writing_seconds))
            .add("skipped", std::round(skipped * 1e4) / 1e4);
    }
    // To plot against. They come last, where they move no other column.
    if (arguments.csv && !input.file)
        record.add("map_width", input.map.width).add("map_height", input.map.height);
    if (arguments.json || (text && !arguments.csv)) {
        console.result(arguments.json ? record.json() : text.value_or(""));
    } else {
        return console.result(arguments.csv ? record.csv_row()
                                            : record.table_row(name_width(arguments.inputs)));
    }
    if (arguments.timings) {
        console.note(fmt::format("reading {}, rounds {}, writing {}; {}% of the box skipped",
                                 describe_seconds(timings.reading_seconds), describe_seconds(rounds.seconds),
                                 describe_seconds(timings.writing_seconds), static_cast<int>(100 * skipped)));
    }
}

}  // namespace grove::cli
