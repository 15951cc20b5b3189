// Netpbm's bitmaps. Black is an elf, and a comment keeps the round and the position.
#include <bit>
#include <cstring>
#include <span>

#include "base/text.hpp"
#include "formats/codec.hpp"
#include "formats/scanner.hpp"

namespace grove::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "a row's words are read and written as bytes");

constexpr std::string_view kStateTag = "# grove round=";

// P4 has the westmost tile in the highest bit of a byte.
void reverse_bits_of_bytes(std::span<Word> row) {
    for (Word& word : row) {
        word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
        word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
        word = (word >> 4 & 0x0f0f0f0f0f0f0f0f) | (word & 0x0f0f0f0f0f0f0f0f) << 4;
    }
}

std::size_t bytes_for(Int width) { return static_cast<std::size_t>((width + 7) / 8); }

class PbmReader {
public:
    explicit PbmReader(Input& input) : input_(input), scanner_(input.source) {}

    void read() {
        const bool raw = read_magic_number();
        size_.right = read_side("width");
        size_.bottom = read_side("height");
        if (raw) skip_to_raster();
        if (size_.empty()) return;

        const Int least_bytes =
            size_.height() * (raw ? static_cast<Int>(bytes_for(size_.width())) : size_.width());
        if (input_.source.remaining().value_or(least_bytes) < least_bytes) refuse_cut_off();
        const Box box{origin_.x, origin_.y, origin_.x + size_.width(), origin_.y + size_.height()};
        input_.builder.expect(box);

        Rows rows;
        const Int step = rows_at_once(box.width());
        for (Int top = box.top; top < box.bottom; top += step) {
            rows.reset({box.left, top, box.right, std::min(top + step, box.bottom)});
            for (Int y = top; y < rows.box.bottom; ++y) {
                const std::span row(rows.row(y), to_size(words_for(box.width())));
                raw ? read_raw_row(row) : read_plain_row(row);
            }
            input_.builder.put(rows,
                               input_.resources.kernel.count(rows.words.data(), std::ssize(rows.words)));
        }

        if (raw ? more_follows() : !only_a_remark_follows()) {
            input_.fail(0, 0,
                        "there is more data after the " + describe_size() + " picture; a file holds one map");
        }
    }

private:
    static bool is_bit(char c) { return c == '0' || c == '1'; }

    static bool is_magic_number(std::string_view text) {
        return text.size() >= 2 && text[0] == 'P' && is_digit(text[1]);
    }

    bool more_follows() {
        while (is_space(scanner_.peek())) scanner_.take();
        return !scanner_.at_end();
    }

    // P1 may end in any remark. More bits mean a wrong size, and a magic number a second picture.
    bool only_a_remark_follows() {
        skip_space_and_comments();
        if (is_bit(scanner_.peek())) return false;
        while (const auto line = scanner_.take_line()) {
            if (is_magic_number(trim(line->text))) return false;
        }
        return true;
    }

    bool read_magic_number() {
        const std::string magic(input_.source.peek(2).substr(0, 2));
        if (magic != "P1" && magic != "P4") {
            input_.fail(1, 1,
                        is_magic_number(magic)
                            ? magic + " is a grey or colour picture; only the bitmaps P1 and P4 are maps"
                            : "a PBM file begins with P1 or P4, not " + quote(magic));
        }
        scanner_.take();
        scanner_.take();
        return magic == "P4";
    }

    void skip_space_and_comments() {
        while (is_space(scanner_.peek()) || scanner_.peek() == '#') {
            if (scanner_.peek() == '#') {
                read_comment(scanner_.take_line().value());
            } else {
                scanner_.take();
            }
        }
    }

    void read_comment(const Line& line) {
        const std::string text = lower_case(line.text);
        const bool ours = text.find("grove") != std::string::npos || find_field(text, "left");
        if (!ours || !find_field(text, "round") || text.find('=') == std::string::npos) return;
        const auto field = [&](std::string_view key, Int limit) {
            return parse_number(find_field(line.text, key).value_or(""), limit);
        };
        const auto round = field("round", kMaxRound), left = field("left", kMaxCoordinate),
                   top = field("top", kMaxCoordinate);
        if (!round || *round < 0 || !left || !top) {
            input_.fail(line.number, 0,
                        "the round or position in " + quote(line.text) + " is damaged or out of range");
        }
        input_.set_round(*round);
        origin_ = {*left, *top};
    }

    Int read_side(const std::string& name) {
        skip_space_and_comments();
        if (!is_digit(scanner_.peek()))
            fail_here("found " + scanner_.name_next() + " in place of the " + name);
        Int side = 0;
        while (is_digit(scanner_.peek())) {
            side = 10 * side + (scanner_.take() - '0');
            if (side > kMaxSide)
                fail_here("the " + name + " is past the longest side allowed, " + std::to_string(kMaxSide) +
                          " tiles");
        }
        return side;
    }

    // One whitespace character starts the raster.
    // As in Netpbm's own reader, that may be the one that ends a comment.
    void skip_to_raster() {
        if (scanner_.peek() == '#') {
            std::string comment;
            while (!scanner_.at_end() && !is_line_end(scanner_.peek())) comment += scanner_.take();
            read_comment({comment, {}, scanner_.line()});
        }
        if (!is_space(scanner_.peek()))
            fail_here("found " + scanner_.name_next() + " in place of the whitespace after the height");
        scanner_.take();
    }

    void read_raw_row(std::span<Word> row) {
        const std::size_t bytes = bytes_for(size_.width());
        const std::string_view raster = input_.source.peek(bytes);
        if (raster.size() < bytes) refuse_cut_off();
        std::memcpy(row.data(), raster.data(), bytes);
        input_.source.skip(bytes);
        reverse_bits_of_bytes(row);
        row.back() &= columns_of(size_, word_floor(size_.width() - 1));
    }

    void read_plain_row(std::span<Word> row) {
        std::fill(row.begin(), row.end(), 0);
        for (Int x = 0; x < size_.width(); ++x) {
            skip_space_and_comments();
            if (scanner_.at_end()) refuse_cut_off();
            if (!is_bit(scanner_.peek()))
                fail_here("found " + scanner_.name_next() + " where only 0 and 1 belong");
            row[static_cast<std::size_t>(x / kWordBits)] |= static_cast<Word>(scanner_.take() - '0')
                                                            << x % kWordBits;
            scanner_.saw_data();
        }
    }

    [[nodiscard]] std::string describe_size() const {
        return std::to_string(size_.width()) + "x" + std::to_string(size_.height());
    }

    [[noreturn]] void refuse_cut_off() const {
        input_.fail(0, 0, "the file ends before its " + describe_size() + " picture does; was it cut off?");
    }

    [[noreturn]] void fail_here(std::string_view cause) const {
        input_.fail(scanner_.line(), scanner_.column(), cause);
    }

    Input& input_;
    Scanner scanner_;
    Point origin_;
    Box size_;
};

}  // namespace

void read_pbm(Input& input) { PbmReader(input).read(); }

void write_pbm(const Raster& raster, const Sink& sink) {
    using std::to_string;
    const Box box = raster.box;
    sink("P4\n" + std::string(kStateTag) + to_string(raster.round) + " left=" + to_string(box.left) +
         " top=" + to_string(box.top) + "\n" + to_string(box.width()) + " " + to_string(box.height()) + "\n");

    raster.for_each_row([&](std::span<Word> row) {
        reverse_bits_of_bytes(row);
        sink({reinterpret_cast<const char*>(row.data()), bytes_for(box.width())});
    });
}

}  // namespace grove::detail
