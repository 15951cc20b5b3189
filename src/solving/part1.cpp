#include "grove/part1.hpp"

#include "formats/input.hpp"
#include "grove/errors.hpp"

namespace grove {
namespace {

using namespace detail;

// A side of the box moves in by at most a tile a round,
// and the error from the missing inside comes out by three.
constexpr Int kBorderDepth = (1 + simd::kReach) * kPart1Round + 1;

template <class Read>
Part1 from_the_border(const Options& options, Read read) {
    Part1 part1;
    Grove border;
    {
        Resources resources(options);
        Builder builder(resources, kBorderDepth);
        border = read(builder, resources);
        part1.elves = builder.elves();
    }
    part1.report = play_to(border, kPart1Round, options);
    part1.report.settled_at.reset();
    part1.empty_tiles = border.bounds().area() - part1.elves;
    return part1;
}

Part1 read_part1(std::unique_ptr<Source> source, const Reading& reading, const Options& options) {
    return from_the_border(options, [&](Builder& builder, Resources& resources) {
        const std::string name = source->name();
        Grove border = read_into(builder, std::move(source), reading, resources);
        if (border.round() <= kPart1Round) return border;
        throw UsageError(name + ": part 1 is unknown: the grove is at round " +
                         std::to_string(border.round()) + ", past round 10");
    });
}

}  // namespace

Part1 load_part1(const std::filesystem::path& path, const Reading& reading, const Options& options) {
    return read_part1(open_file(path, options.stop), reading, options);
}

Part1 parse_part1(std::string_view bytes, const Reading& reading, const Options& options,
                  const std::string& name) {
    return read_part1(open_memory(bytes, name, options.stop), reading, options);
}

Part1 generate_part1(const RandomMap& map, const Options& options) {
    return from_the_border(options, [&](Builder& builder, Resources& resources) {
        generate_into(builder, map, resources);
        return builder.finish(0);
    });
}

}  // namespace grove
