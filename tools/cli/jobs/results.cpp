#include "jobs/results.hpp"

namespace grove::cli {

using std::to_string;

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
    const std::string settled = report.settled_at ? "in round " + to_string(*report.settled_at) : "not yet";
    return "Elves:   " + to_string(grove.elves()) + "\nRound:   " + to_string(grove.round()) +
           "\nSettled: " + settled + "\nBox:     " + to_string(box.width()) + "x" + to_string(box.height()) +
           " at (" + to_string(box.left) + ", " + to_string(box.top) +
           ")\nEmpty:   " + to_string(grove.empty_tiles()) + "\n";
}

void print_result(const Arguments& arguments, Console& console, Record record,
                  const std::optional<std::string>& text, const Timings& timings) {
    const Report& rounds = timings.rounds;
    const double skipped = rounds.box_tiles > 0 ? rounds.skipped_tiles / rounds.box_tiles : 0;
    if (arguments.timings) {
        record.add("reading_us", microseconds(timings.reading_seconds))
            .add("rounds_us", microseconds(rounds.seconds))
            .add("writing_us", microseconds(timings.writing_seconds))
            .add("skipped", std::round(skipped * 1e4) / 1e4);
    }
    if (arguments.json || (text && !arguments.csv)) {
        console.result(arguments.json ? record.json() : text.value_or(""));
    } else {
        return console.result(arguments.csv ? record.csv_row()
                                            : record.table_row(name_width(arguments.inputs)));
    }
    if (arguments.timings) {
        console.note("reading " + describe_seconds(timings.reading_seconds) + ", rounds " +
                     describe_seconds(rounds.seconds) + ", writing " +
                     describe_seconds(timings.writing_seconds) + "; " +
                     to_string(static_cast<int>(100 * skipped)) + "% of the box skipped");
    }
}

}  // namespace grove::cli
