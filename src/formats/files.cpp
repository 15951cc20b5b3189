#include "grove/files.hpp"

#include <array>

#include "formats/codec.hpp"
#include "formats/input.hpp"
#include "formats/scanner.hpp"
#include "grove/errors.hpp"
#include "system/gzip.hpp"

namespace grove {
namespace {

using namespace detail;

struct Codec {
    Format format;
    std::string_view name, extension;
    bool keeps_round;
    void (*read)(Input&);
    void (*write)(const Raster&, const Sink&);
};

constexpr std::array kCodecs{
    Codec{Format::Text, "text", ".txt", false, read_text, write_text},
    Codec{Format::Rle, "rle", ".rle", true, read_rle, write_rle},
    Codec{Format::Pbm, "pbm", ".pbm", true, read_pbm, write_pbm},
    Codec{Format::Points, "points", ".csv", true, read_points, write_points},
};

template <class Key>
const Codec* find_codec(Key Codec::*field, Key key) {
    const auto* found =
        std::find_if(kCodecs.begin(), kCodecs.end(), [&](const Codec& codec) { return codec.*field == key; });
    return found != kCodecs.end() ? found : nullptr;
}

const Codec& codec_of(Format format) { return *find_codec(&Codec::format, format); }

std::string inner_extension(const std::filesystem::path& path) {
    return (is_gzip(path) ? path.stem() : path).extension();
}

const Codec* codec_by_extension(const std::filesystem::path& path) {
    return find_codec<std::string_view>(&Codec::extension, lower_case(inner_extension(path)));
}

std::string list(std::string_view Codec::*field) {
    std::string text;
    for (const Codec& codec : kCodecs) text.append(text.empty() ? "" : ", ").append(codec.*field);
    return text;
}

Grove read_grove(std::unique_ptr<Source> source, const Reading& reading, const Options& options) {
    Resources resources(options);
    Builder builder(resources);
    return read_into(builder, std::move(source), reading, resources);
}

Raster raster_of(const Grove& grove) {
    if (grove.elves() == 0) throw UsageError("a grove with no elf has no bounding box to write");
    return {grove.bounds(), grove.round(), [&](Rows& rows) { grove.read(rows.box, rows.words); },
            [&] { return grove.occupied(); }};
}

// What `fill` gives its sink, unless that would outgrow the memory limit.
std::string collect(Int expected_bytes, const std::string& what, const Options& options,
                    const std::function<void(const Sink&)>& fill) {
    Budget budget(options);
    std::string text;
    const auto reserve = [&](Int bytes) {
        budget.require(std::ssize(text) + bytes, what), text.reserve(to_size(bytes));
    };
    reserve(expected_bytes);
    fill([&](std::string_view more) {
        if (text.size() + more.size() > text.capacity()) reserve(2 * (std::ssize(text) + std::ssize(more)));
        text += more;
    });
    return text;
}

}  // namespace

Grove detail::read_into(Builder& builder, std::unique_ptr<Source> source, const Reading& reading,
                        Resources& resources, Paths paths) {
    Grove().set_round(reading.start_round.value_or(0));  // refuses a bad round before a long read
    source = decoded(std::move(source), resources.budget);
    Input input(*source, builder, resources, reading.start_round);
    input.paths = paths;
    Grove grove;
    try {
        codec_of(reading.format.value_or(input_format(source->name()))).read(input);
        source->finish();
        if (builder.elves() == 0) input.fail(0, 0, "the map has no elf");
        grove = builder.finish(input.round().value_or(0));
    } catch (const InputError&) {
        constexpr std::array kOtherLifeFormats{".cells", ".mc", ".lif", ".life"};  // which were tried as text
        if (reading.format ||
            std::ranges::count(kOtherLifeFormats, lower_case(inner_extension(source->name()))) == 0)
            throw;
        input.fail(0, 0, "of Life's formats only RLE is read; convert it with: bgolly -m 0 -o NEW.rle FILE");
    } catch (const LimitError& error) {
        throw LimitError(error.limit(), source->name() + ": " + error.what());
    }
    // A trace ends with the round of settling, but a grove's round is the last in which an elf moved.
    if (input.nobody_moved && grove.round() > 0 && grove.is_still()) grove.set_round(grove.round() - 1);
    return grove;
}

void detail::write_raster(Raster raster, const Sink& sink, Format format, const Options& options) {
    raster.read = [&options, read = std::move(raster.read)](Rows& rows) {
        throw_if_stopped(options.stop);
        read(rows);
    };
    codec_of(format).write(raster, sink);
}

Format format_named(std::string_view name) {
    if (const Codec* codec = find_codec<std::string_view>(&Codec::name, lower_case(name)))
        return codec->format;
    throw UsageError("unknown format '" + std::string(name) + "'; the formats are " + list(&Codec::name));
}

Format input_format(const std::filesystem::path& path) {
    const Codec* codec = codec_by_extension(path);
    return codec != nullptr ? codec->format : Format::Text;
}

Format output_format(const std::filesystem::path& path) {
    if (inner_extension(path).empty()) return Format::Text;
    if (const Codec* codec = codec_by_extension(path)) return codec->format;
    throw UsageError(
        path.string() + ": unknown extension; use one of " + list(&Codec::extension) + ", or name the format",
        Hint::OutputFormat);
}

bool keeps_round(Format format) { return codec_of(format).keeps_round; }

Grove load(const std::filesystem::path& path, const Reading& reading, const Options& options) {
    return read_grove(open_file(path, options.stop), reading, options);
}

Grove parse(std::string_view bytes, const Reading& reading, const Options& options, const std::string& name) {
    return read_grove(open_memory(bytes, name, options.stop), reading, options);
}

std::string read_bytes(const std::filesystem::path& path, const Options& options) {
    const auto source = open_file(path, options.stop);
    return collect(source->remaining().value_or(0), source->name() + ": holding the file", options,
                   [&](const Sink& sink) {
                       for (; !source->peek().empty(); source->skip(source->peek().size()))
                           sink(source->peek());
                   });
}

void stream(const Grove& grove, Format format, const Sink& sink, const Options& options) {
    write_raster(raster_of(grove), sink, format, options);
}

void write_bare(const Grove& grove, Output& output, const Options& options) {
    stream(grove, Format::Text, std::bind_front(&Output::write, &output), options);
}

void write_text(const Grove& grove, Output& output, bool has_settled, std::optional<Int> moved,
                const Options& options) {
    if (grove.round() > 0 && !has_settled) output.write(heading(grove.round(), moved, grove.bounds()));
    write_bare(grove, output, options);
}

void write(const Grove& grove, Output& output, Format format, const Options& options) {
    if (format == Format::Text) return write_text(grove, output, grove.is_still(), std::nullopt, options);
    stream(grove, format, std::bind_front(&Output::write, &output), options);
}

void refuse_vast_file(const Grove& grove, const Output& output, Format format) {
    constexpr Int kAlwaysAllowed = Int{1} << 30, kMostTimesMemory = 1000;
    const Int bytes = format == Format::Text  ? grove.bounds().area()
                      : format == Format::Pbm ? grove.bounds().area() / 8
                                              : 0;
    if (output.file().empty() || bytes <= std::max(kAlwaysAllowed, kMostTimesMemory * grove.bytes())) return;
    throw UsageError(output.file().filename().string() + " would take " + describe_bytes(bytes) + " for " +
                     std::to_string(grove.elves()) +
                     " elves, since it spells out the empty ground; use an .rle");
}

void save(const Grove& grove, const std::filesystem::path& path, const Options& options) {
    save(grove, path, output_format(path), options);
}

void save(const Grove& grove, const std::filesystem::path& path, Format format, const Options& options) {
    Output output(path, options.stop);
    refuse_vast_file(grove, output, format);
    write(grove, output, format, options);
    output.commit();
}

std::string to_string(const Grove& grove, Format format, const Options& options) {
    const Int bytes = format == Format::Text ? grove.bounds().area() + grove.bounds().height() : 0;
    return collect(bytes, "the grove as a string", options.beside(grove.bytes()),
                   [&](const Sink& sink) { stream(grove, format, sink, options); });
}

}  // namespace grove
