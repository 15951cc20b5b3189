// Parsing, writing, generating and rendering. Timed output goes to /dev/null, so that the disk is left out.
#include <unistd.h>

#include "grove/pictures.hpp"
#include "harness.hpp"

namespace grove::benchmarks {
namespace {

// Times `write_to`, then runs it once more into a file and returns the bytes.
std::string time_writing(State& state, const std::function<void(Output&)>& write_to) {
    const auto write_file = [&](const std::filesystem::path& path) {
        Output output(path);
        write_to(output);
        output.commit();
    };
    while (state.KeepRunning()) write_file("/dev/null");

    const auto path =
        std::filesystem::temp_directory_path() / ("grove-benchmark-" + std::to_string(getpid()));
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

}  // namespace

void add_file_benchmarks() {
    for (const Int side : {512, 8192}) {
        for (const char* format : {"text", "pbm", "rle"}) add_format(format, {side, side});
        add_format("points", {side, side, 0.01});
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
    add("render/every_round/side:32", [](State& state) {
        Report report;
        const std::string gif = time_writing(state, [&](Output& output) {
            Grove grove = generate({32, 32});
            report = render(grove, output, {.every = 1});
        });
        Grove grove = generate({32, 32});
        check(state, report.settled_at == settle(grove).settled_at && gif.starts_with("GIF89a") &&
                         gif.ends_with(';'));
    });
}

}  // namespace grove::benchmarks
