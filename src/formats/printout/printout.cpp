// A file of many maps, as a solver prints them while it runs.
#include "base/limits.hpp"
#include "bitset/state.hpp"
#include "formats/maps.hpp"
#include "formats/points.hpp"
#include "formats/printout/reader.hpp"

namespace grove {
namespace {

using namespace detail;
using Visit = std::function<bool(PrintedMap&)>;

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
                  const Visit& visit, const Grove& start) {
    format = format.value_or(input_format(path));
    if (format == Format::Text || format == Format::Points) {
        Budget budget(options);
        const auto source = decoded(open_file(path, options.stop), budget);
        if (format == Format::Points) return for_each_round_of_points(*source, options, visit);
        PrintoutReader reader(*source, start, options);
        while (auto map = reader.next()) {
            if (!visit(*map)) return;
        }
        return;
    }
    PrintedMap map{load(path, {format}, options)};
    if (map.grove.round() > 0) map.round = map.grove.round();
    visit(map);
}

}  // namespace grove
