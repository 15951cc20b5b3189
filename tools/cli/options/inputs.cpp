#include "options/inputs.hpp"

#include <fmt/format.h>

namespace grove::cli {
namespace {

constexpr Int kMostMaps = 1'000'000'000'000;

// A generated map is refused just as its file would be.
template <class Make>
auto as_its_file(const Input& input, Make make, Int (*elves)(const std::invoke_result_t<Make>&)) {
    try {
        auto made = make();
        if (elves(made) == 0) throw InputError({input.name()}, "the map has no elf");
        return made;
    } catch (const LimitError& error) {
        throw LimitError(error.limit(), input.name() + ": " + error.what());
    }
}

}  // namespace

std::string Input::name() const {
    if (file) return *file == "-" ? "<stdin>" : *file;
    return fmt::format("{}, density {}, seed {}", size(), map.density, map.seed);
}

Grove Input::load(const Reading& reading, const Options& options) const {
    if (file) return grove::load(*file, reading, options);
    Grove grove = as_its_file(
        *this, [&] { return generate(map, options); }, [](const Grove& made) { return made.elves(); });
    grove.set_round(reading.start_round.value_or(0));
    return grove;
}

Part1 Input::part1(const Reading& reading, const Options& options) const {
    if (file) return load_part1(*file, reading, options);
    return as_its_file(
        *this, [&] { return generate_part1(map, options); }, [](const Part1& made) { return made.elves; });
}

bool Input::is_small() const {
    constexpr Int kMostTiles = Int{1} << 19;
    if (!file) return map.width <= kMostTiles / map.height;
    std::error_code not_a_file;
    const auto bytes = std::filesystem::file_size(*file, not_a_file);
    return *file != "-" && !not_a_file &&
           bytes <= (input_format(*file) == Format::Pbm ? kMostTiles / 8 : kMostTiles);
}

Int Inputs::seed_count() const {
    Int count = 0;
    for (const Seeds range : seeds)
        count += static_cast<Int>(std::min<std::uint64_t>(range.last - range.first, kMostMaps)) + 1;
    return count;
}

Int Inputs::count() const {
    if (sizes.empty()) return std::ssize(files);
    const Int shapes = std::ssize(sizes) * std::ssize(densities);
    if (seed_count() > kMostMaps / shapes)
        throw UsageError(fmt::format("a sweep has at most {} maps", kMostMaps));
    return shapes * seed_count();
}

Input Inputs::operator[](Int i) const {
    if (sizes.empty()) return {files.at(static_cast<std::size_t>(i))};
    const auto shape = static_cast<std::size_t>(i / seed_count());
    auto seed = static_cast<std::uint64_t>(i % seed_count());
    auto range = seeds.begin();
    for (; seed > range->last - range->first; ++range) seed -= range->last - range->first + 1;
    const Point size = sizes.at(shape / densities.size());
    return {std::nullopt, {size.x, size.y, densities[shape % densities.size()], range->first + seed}};
}

}  // namespace grove::cli
