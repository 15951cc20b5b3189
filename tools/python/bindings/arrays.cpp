// Between groves and NumPy arrays, in bulk.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "bindings.hpp"

namespace grove::python {
namespace {

using Word = std::uint64_t;

constexpr Int kWordTiles = 64;
constexpr Word kLowBits = 0x0101010101010101;

void require_integers(const py::array& array, std::string_view kinds, const std::string& what) {
    if (kinds.find(array.dtype().kind()) != std::string_view::npos) return;
    throw py::type_error(what + ", not of " + std::string(py::str(array.dtype())));
}

std::string shape_of(const py::array& array) { return py::str(array.attr("shape")); }

template <class Item>
Item load(const char* bytes) {
    Item item;
    std::memcpy(&item, bytes, sizeof item);
    return item;
}

// An array of items that are 0 or 1, seen as unsigned in whatever byte order it has.
template <class Item>
struct TileReader {
    void operator()(Box part, std::span<Word> words) const {
        const Int pitch = (part.width() + kWordTiles - 1) / kWordTiles;
        for (Int first_x = 0; first_x < part.width(); first_x += step) {
            Int y = 0;
            if (sizeof(Item) == 1 && down == 1 && step == kWordTiles && first_x + step <= part.width()) {
                while (y + 8 <= part.height() &&
                       eight_words(part.top - top + y, first_x,
                                   words.data() + y * pitch + first_x / kWordTiles, pitch))
                    y += 8;
            }
            for (; y < part.height(); ++y) {
                for (Int x = first_x; x < std::min(first_x + step, part.width()); x += kWordTiles)
                    words[static_cast<std::size_t>(y * pitch + x / kWordTiles)] =
                        word(part.top - top + y, x, std::min(kWordTiles, part.width() - x));
            }
        }
    }

    // In a transposed array of bytes, a load has a column of eight rows. A wrong value is left to `word`.
    bool eight_words(Int row, Int column, Word* words, Int pitch) const {
        Word all = 0;
        for (Int byte = 0; byte < 8; ++byte) {
            Word square = 0;
            for (Int i = 0; i < 8; ++i) {
                const auto eight = load_eight(data + row + (column + 8 * byte + i) * across);
                all |= eight;
                square |= eight << i;
            }
            for (Int y = 0; y < 8; ++y)
                reinterpret_cast<char*>(words + y * pitch)[byte] = static_cast<char>(square >> 8 * y);
        }
        return (all & ~kLowBits) == 0;
    }

    [[nodiscard]] Word word(Int row, Int column, Int count) const {
        const char* first = data + row * down + column * across;
        Word tiles = 0, all = 0;
        Int i = 0;
        if (sizeof(Item) == 1 && across == 1) {
            for (; i + 8 <= count; i += 8) {
                const auto eight = load_eight(first + i);
                all |= eight & ~kLowBits;
                tiles |= (eight * 0x0102040810204080 >> 56) << i;
            }
        }
        for (; i < count; ++i) {
            const Word held = std::rotr(load<Item>(first + i * across), lowest_bit);
            const Word item = is_bool ? std::min<Word>(held, 1) : held;
            all |= item >> 1;
            tiles |= item << i;
        }
        if (all != 0)
            throw UsageError("row " + std::to_string(row) +
                             " of the array has a value that is neither 0 nor 1");
        return tiles;
    }

    // A true is any byte but 0, and Pillow's is 255.
    [[nodiscard]] Word load_eight(const char* bytes) const {
        const auto eight = load<Word>(bytes);
        return is_bool ? (((eight & 0x7f * kLowBits) + 0x7f * kLowBits) | eight) >> 7 & kLowBits : eight;
    }

    const char* data;
    Int down, across, top;
    int lowest_bit;
    bool is_bool;
    Int step = std::abs(across) <= std::abs(down) ? kMaxSide : kWordTiles;  // follows the memory
};

template <class Item>
Grove read_tiles(const py::array& tiles, Box box, const Options& options) {
    const bool swapped = !tiles.dtype().attr("isnative").cast<bool>();
    const TileReader<Item> reader{static_cast<const char*>(tiles.data()),
                                  tiles.strides(0),
                                  tiles.strides(1),
                                  box.top,
                                  swapped ? 8 * static_cast<int>(sizeof(Item) - 1) : 0,
                                  tiles.dtype().kind() == 'b'};
    return patiently(options, box.area() < 1 << 22,
                     [&](const Options& job) { return Grove::from_rows(box, reader, job); });
}

// Calls `visit(box, words)` for the occupied ground within `whole`.
template <class Visit>
void for_each_part(const Grove& grove, Box whole, const Options& options, Visit visit) {
    patiently(options, grove.bytes() < 1 << 19, [&](const Options& job) {
        std::vector<Word> words;
        for (const Box box : grove.occupied(whole)) {
            throw_if_stopped(job.stop);
            words.resize(Grove::words_to_read(box));
            grove.read(box, words);
            visit(box, words.data());
        }
    });
}

// A byte for each tile, into rows of `whole` that are all zero so far.
void draw(const Grove& grove, Box whole, char* data, const Options& options) {
    for_each_part(grove, whole, options, [&](Box box, const Word* words) {
        for (Int y = box.top; y < box.bottom; ++y) {
            char* const row = data + (y - whole.top) * whole.width() + (box.left - whole.left);
            for (Int x = 0; x < box.width(); x += kWordTiles, ++words) {
                std::array<Word, 8> bytes{};
                for (std::size_t i = 0; i < bytes.size(); ++i) {
                    bytes[i] =
                        (((*words >> 8 * i & 0xff) * kLowBits & 0x8040201008040201) + 0x7f * kLowBits) >> 7 &
                        kLowBits;
                }
                if (x + kWordTiles <= box.width()) {
                    std::memcpy(row + x, bytes.data(), sizeof bytes);
                } else {
                    std::memcpy(row + x, bytes.data(), static_cast<std::size_t>(box.width() - x));
                }
            }
        }
    });
}

}  // namespace

Grove from_tiles(const py::array& tiles, Point corner, const Options& options) {
    if (tiles.ndim() != 2)
        throw UsageError("an array of tiles has two dimensions, and this one has the shape " +
                         shape_of(tiles));
    if (tiles.size() == 0) return {};
    require_integers(tiles, "biu", "an array of tiles is of bool or integers");
    if (std::max(tiles.shape(0), tiles.shape(1)) > kMaxSide ||
        !Box{}.grown(kMaxCoordinate + 1).contains(corner))
        throw LimitError(Limit::Size, "the array is longer than " + std::to_string(kMaxSide) +
                                          " tiles, or lies too far out");
    const Box box{corner.x, corner.y, corner.x + tiles.shape(1), corner.y + tiles.shape(0)};
    if (tiles.strides(0) == 0 || tiles.strides(1) == 0)
        require_memory(box.area() / 8, "a grove of this broadcast array", options);
    switch (tiles.itemsize()) {
        case 1: return read_tiles<std::uint8_t>(tiles, box, options);
        case 2: return read_tiles<std::uint16_t>(tiles, box, options);
        case 4: return read_tiles<std::uint32_t>(tiles, box, options);
        default: return read_tiles<std::uint64_t>(tiles, box, options);
    }
}

Grove from_points(const py::array& points, const Options& options) {
    if (points.size() == 0) return {};
    if (points.ndim() != 2 || points.shape(1) != 2)
        throw UsageError("an array of points has the shape (N, 2), and this one has " + shape_of(points));
    require_integers(points, "iu", "an array of points is of integers");
    if (points.dtype().kind() == 'u' && points.attr("max")() > py::int_(kMaxCoordinate))
        throw LimitError(Limit::Size, "a point lies further than " + std::to_string(kMaxCoordinate) +
                                          " tiles from the origin");

    using Packed = py::array_t<Int, py::array::c_style | py::array::forcecast>;
    if (!py::isinstance<Packed>(points))
        require_memory(points.size() * Int{sizeof(Int)}, "a copy of the points", options);
    const auto packed =
        Packed(points.attr("astype")(py::dtype::of<Int>(), py::arg("order") = "C", py::arg("copy") = false));
    const std::span elves(reinterpret_cast<const Point*>(packed.data()),
                          static_cast<std::size_t>(packed.shape(0)));
    Grove grove =
        patiently(options, elves.size() < 1 << 20, [&](const Options& job) { return Grove(elves, job); });
    if (grove.elves() != std::ssize(elves)) throw UsageError("two of the points are the same");
    return grove;
}

Box box_from(std::array<Int, 4> sides) {
    const auto [left, top, width, height] = sides;
    if (std::min(width, height) < 0 || std::max(width, height) > kMaxSide ||
        !Box{}.grown(kMaxCoordinate + 1).contains(Point{left, top}))
        throw UsageError("a box lies within the limits, and has sides from 0 to " + std::to_string(kMaxSide));
    return {left, top, left + width, top + height};
}

py::array to_tiles(const Grove& grove, std::array<Int, 4> box, const Options& options) {
    const Box whole = box_from(box);
    const Int width = whole.width(), height = whole.height();
    require_memory(whole.area(),
                   "an array of " + std::to_string(width) + "x" + std::to_string(height) + " tiles", options);
    py::array tiles = py::module_::import("numpy").attr("zeros")(py::make_tuple(height, width), "bool");
    draw(grove, whole, static_cast<char*>(tiles.mutable_data()), options);
    return tiles;
}

py::str to_text(const Grove& grove, const Options& options) {
    const Int size = (grove.bounds().width() + 1) * grove.bounds().height();
    require_memory(size, "the grove as a string", options);
    auto text = py::reinterpret_steal<py::str>(PyUnicode_New(size, 127));
    if (!text) throw py::error_already_set();
    char* next = static_cast<char*>(PyUnicode_DATA(text.ptr()));
    const auto append = [&](std::string_view rows) { next = std::ranges::copy(rows, next).out; };
    if (size > 0)
        patiently(options, size < 1 << 22,
                  [&](const Options& job) { stream(grove, Format::Text, append, job); });
    return text;
}

py::array to_points(const Grove& grove, const Options& options) {
    require_memory(grove.elves() * Int{sizeof(Point)},
                   "an array of " + std::to_string(grove.elves()) + " points", options);
    py::array_t<Int> points({grove.elves(), Int{2}});
    Point *next = reinterpret_cast<Point*>(points.mutable_data()), *same_rows = next;
    std::optional<Int> top;
    bool sorted = true;
    const auto put_in_reading_order = [&] {  // the boxes that share their rows
        if (!std::exchange(sorted, true))
            std::stable_sort(same_rows, next, [](Point a, Point b) { return a.y < b.y; });
        same_rows = next;
    };
    for_each_part(grove, grove.bounds(), options, [&](Box box, const Word* words) {
        if (std::exchange(top, box.top) == box.top) {
            sorted = false;
        } else {
            put_in_reading_order();
        }
        for (Int y = box.top; y < box.bottom; ++y) {
            for (Int x = box.left; x < box.right; x += kWordTiles) {
                for (Word word = *words++; word != 0; word &= word - 1)
                    *next++ = {x + std::countr_zero(word), y};
            }
        }
    });
    put_in_reading_order();
    return points;
}

}  // namespace grove::python
