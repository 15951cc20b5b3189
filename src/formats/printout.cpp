// A file of many maps, as a solver prints them while it runs.
#include "base/limits.hpp"
#include "base/messages.hpp"
#include "bitset/state.hpp"
#include "formats/maps.hpp"
#include "formats/notes.hpp"
#include "formats/points.hpp"
#include "grove/errors.hpp"

namespace grove {
namespace {

using namespace detail;
using Visit = std::function<bool(PrintedMap&)>;

void for_each_text_map(Source& source, const Options& options, const Visit& visit) {
    Scanner scanner(source);
    PrintedMap map;
    std::string rows;
    const auto pass_on = [&] {
        if (rows.empty()) return true;
        try {
            if (rows.find('#') != std::string::npos)
                map.grove = parse(rows, {Format::Text}, options.beside(std::ssize(rows)));
        } catch (const InputError& error) {
            const Position& at = error.position();
            throw InputError({source.name(), map.line + std::max<Int>(at.line, 1) - 1, at.column},
                             error.cause());
        }
        const bool more = visit(map);
        map = {};
        rows = {};
        return more;
    };

    while (const auto line = scanner.take_line()) {
        const std::string_view text = trim(line->text);
        if (!text.empty() && looks_like_row(text)) {
            if (rows.empty()) map.line = line->number;
            if (rows.size() + line->text.size() >= rows.capacity())
                require_memory(3 * std::ssize(rows), source.name() + ": holding a map's text", options);
            rows.append(line->text).push_back('\n');
            scanner.saw_data();
            continue;
        }
        if (!pass_on()) return;
        if (const auto heading = parse_heading(text)) {
            map.round = heading->round;
        } else if (mentions_round(text) && text.ends_with(':')) {
            throw InputError({source.name(), line->number},
                             "cannot tell which round " + quote(text) + " names; print `After round N:`");
        }
    }
    pass_on();
}

void for_each_round_of_points(Source& source, const Options& options, const Visit& visit) {
    PointReader reader(source, Paths::Both);
    SomePoints some;
    for (bool more = reader.next(some); more;) {
        PrintedMap map{{}, some.round, some.first_line};
        Budget budget(options);
        Bitset bits(budget);
        Box bounds;
        for (; more && some.round == map.round; more = reader.next(some)) {
            check_size(bounds = bounds | box_of(some.elves));
            bits.put(some.elves);
        }
        const Int elves = bits.count();
        map.grove = State::make_grove(std::move(bits), elves, 0);
        if (!visit(map)) return;
    }
}

}  // namespace

void for_each_map(const std::filesystem::path& path, std::optional<Format> format, const Options& options,
                  const Visit& visit) {
    format = format.value_or(input_format(path));
    if (format == Format::Text || format == Format::Points) {
        Budget budget(options);
        const auto source = decoded(open_file(path, options.stop), budget);
        return (format == Format::Text ? for_each_text_map : for_each_round_of_points)(*source, options,
                                                                                       visit);
    }
    PrintedMap map{load(path, {format}, options)};
    if (map.grove.round() > 0) map.round = map.grove.round();
    visit(map);
}

}  // namespace grove
