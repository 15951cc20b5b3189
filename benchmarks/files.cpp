// Parsing, writing, generating and rendering. Timed output goes to /dev/null, so that the disk is left out.
#include <unistd.h>

#include "grove/pictures.hpp"
#include "harness.hpp"

namespace grove::benchmarks {
namespace {

std::filesystem::path scratch_file(const std::string& extension = "") {
    return std::filesystem::temp_directory_path() /
           ("grove-benchmark-" + std::to_string(getpid()) + extension);
}

// Times `write_to`, then runs it once more into a file and returns the bytes.
std::string time_writing(State& state, const std::function<void(Output&)>& write_to) {
    const auto write_file = [&](const std::filesystem::path& path) {
        Output output(path);
        write_to(output);
        output.commit();
    };
    while (state.KeepRunning()) write_file("/dev/null");

    const auto path = scratch_file();
    write_file(path);
    std::string bytes = read_bytes(path);
    std::filesystem::remove(path);
    state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
    return bytes;
}

void add_parsing(const std::string& name, RandomMap map, Format format, const Options& options) {
    add("parse/" + name + label("side", map.width), [=](State& state) {
        const Grove grove = generate(map);
        const std::string bytes = to_string(grove, format);
        Grove parsed;
        while (state.KeepRunning()) parsed = parse(bytes, {format}, options);
        state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
        check(state, parsed == grove);
    });
}

void add_format(const std::string& name, RandomMap map) {
    const Format format = format_named(name);
    add_parsing(name, map, format, {.threads = 1});
    add("write/" + name + label("side", map.width), [=](State& state) {
        const Grove grove = generate(map);
        const std::string bytes = time_writing(state, [&](Output& output) { write(grove, output, format); });
        check(state, parse(bytes, {format}) == grove);
    });
    add("generate/" + name + label("side", map.width), [=](State& state) {
        const std::string bytes = time_writing(state, [&](Output& output) { write(map, output, format); });
        check(state, parse(bytes, {format}) == generate(map));
    });
}

// Through a real file, since its name is what asks for gzip.
void add_gzip(Int side) {
    for (const bool writes : {false, true}) {
        add((writes ? "write/gzip" : "parse/gzip") + label("side", side), [=](State& state) {
            const Grove grove = generate({side, side});
            const auto path = scratch_file(".txt.gz");
            save(grove, path);
            while (state.KeepRunning())
                writes ? save(grove, path) : benchmark::DoNotOptimize(load(path).elves());
            state.SetBytesProcessed(state.iterations() * side * (side + 1));
            check(state, load(path) == grove);
            std::filesystem::remove(path);
        });
    }
}

// What `grove diff` reads. The rest of its time is that of `step/play_one`.
void add_printout(const std::string& name, const std::string& gap) {
    add("parse/printout_" + name + label("side", 72), [=](State& state) {
        const Grove start = generate({72, 72});
        const auto path = scratch_file();
        Grove grove = start;
        Output output(path);
        watch(grove, {}, [&](const Snapshot& snapshot) {
            for (const char tile : to_string(snapshot.grove) + "\n")
                output.write(tile + (tile == '\n' ? "" : gap));
        });
        output.commit();
        Int maps = 0;
        const auto count = [&](const PrintedMap& map) {
            return maps += map.grove.elves() == start.elves() ? 1 : 0, true;
        };
        while (state.KeepRunning()) for_each_map(path, Format::Text, {}, count, start);
        state.SetBytesProcessed(state.iterations() * static_cast<Int>(std::filesystem::file_size(path)));
        check(state, maps == state.iterations() * (grove.round() + 2));
        std::filesystem::remove(path);
    });
}

void add_rendering(const std::string& name, Int side, const Rendering& rendering) {
    add("render/" + name + label("side", side), [=](State& state) {
        Grove grove, expected = generate({side, side});
        const std::string file = time_writing(state, [&](Output& output) {
            render(grove = generate({side, side}), output, rendering);
        });
        play_to(expected, rendering.to_round.value_or(kMaxRound));
        check(state, grove == expected &&
                         file.starts_with(rendering.format == PictureFormat::Gif ? "GIF89a" : "\x89PNG"));
    });
}

}  // namespace

void add_file_benchmarks() {
    for (const Int side : {512, 8192}) {
        for (const char* format : {"text", "pbm", "rle"}) add_format(format, {side, side});
        add_format("points", {side, side, 0.01});
        add_parsing("sparse_rle", {side, side, 0.002}, Format::Rle, {.threads = 1});
        add_gzip(side);
        for (const KernelInfo& kernel : kernels()) {
            if (kernel.available)
                add_parsing("text/" + kernel.name, {side, side}, Format::Text,
                            {.kernel = kernel.name, .threads = 1});
        }
    }
    for (const Int side : {256, 16384}) {
        add("part1/border" + label("side", side), [=](State& state) {
            Part1 part1;
            while (state.KeepRunning()) part1 = generate_part1({side, side});
            Grove whole = generate({side, side});
            play_to(whole, kPart1Round);
            check(state, part1.empty_tiles == whole.empty_tiles());
        });
    }
    add_printout("plain", "");
    add_printout("spaced", " ");
    add_rendering("every_round", 32, {.every = 1});
    add_rendering("gif", 1024, {});
    add_rendering("png", 16384, {.format = PictureFormat::Png, .to_round = kPart1Round});
}

}  // namespace grove::benchmarks
