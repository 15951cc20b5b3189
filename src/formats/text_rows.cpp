#include "formats/text_rows.hpp"

#include <atomic>
#include <vector>

namespace grove::detail {
namespace {

constexpr Int kBytesPerShare = Int{8} << 20;
constexpr Int kLeastBytesPerThread = Int{2} << 20;

// Eight rows fill a cache line of the bitset.
Int rows_per_chunk(RowShape shape) {
    const Int rows = Int{kChunkBytes} / shape.width;
    return rows >= 8 ? rows / 8 * 8 : std::max<Int>(rows, 1);
}

// For a chunk as text and as bits.
Int scratch_bytes(RowShape shape) { return rows_per_chunk(shape) * (shape.bytes() + shape.width / 8); }

// Hands the good rows at the start of `text` to the builder, and returns their number.
Int parse_rows(std::string_view text, Input& input, RowShape shape, Point first, Rows& rows, int member) {
    rows.reset({first.x, first.y, first.x + shape.width, first.y + std::ssize(text) / shape.bytes()});
    Int y = first.y, elves = 0;
    for (const char* line = text.data(); y < rows.box.bottom; line += shape.bytes(), ++y) {
        const char* end = line + shape.width;
        if (shape.crlf ? end[0] != '\r' || end[1] != '\n' : end[0] != '\n') break;
        const Int found = input.resources.kernel.parse_row(line, shape.width, rows.row(y));
        if (found < 0) break;
        elves += found;
    }
    rows.box.bottom = y;
    input.builder.put(rows, elves, member);
    return y - first.y;
}

struct ReadAhead {
    Int good_rows = 0;      // up to the first other line
    bool overshot = false;  // some beyond it were read too
};

ReadAhead read_ahead(Input& input, RowShape shape, Point first, Int rows, int threads) {
    struct alignas(128) Scratch {
        std::string text;
        Rows rows;
    };
    // Shares end where the bitset's blocks do, or two threads would each have a copy of those between them.
    const Int step = rows_per_chunk(shape), above = first.y - word_floor(first.y);
    const Int rows_per_share =
        word_ceil(std::min(divide_up(kBytesPerShare, shape.width), divide_up(above + rows, threads)));
    const auto start_of = [&](Int share) { return std::clamp<Int>(share * rows_per_share - above, 0, rows); };
    std::vector<Int> shares(to_size(divide_up(above + rows, rows_per_share)));
    std::vector<Scratch> scratch(to_size(threads));
    const Charge charge(input.resources.budget, (threads - 1) * scratch_bytes(shape), "reading on threads");
    input.builder.share_bounds();
    std::atomic<Int> next_share = 0;  // so that each member goes downwards
    std::atomic<bool> met_other_line = false;

    input.resources.team->share(std::ssize(shares), threads, [&](Int /*item*/, int member) {
        const Int share = next_share++, end = start_of(share + 1);
        if (met_other_line) return;
        Scratch& own = scratch[to_size(member)];
        Int row = start_of(share);
        while (row < end) {
            const Int wanted = std::min(step, end - row);
            const auto text =
                input.source.read_ahead(row * shape.bytes(), to_size(wanted * shape.bytes()), own.text);
            const Int read = parse_rows(text, input, shape, {first.x, first.y + row}, own.rows, member);
            row += read;
            if (read < wanted) {
                met_other_line = true;
                break;
            }
        }
        shares[to_size(share)] = row - start_of(share);
    });

    ReadAhead result;
    for (Int share = 0; const Int read : shares) {
        const Int start = start_of(share++);
        if (start == result.good_rows) result.good_rows += read;
        result.overshot = result.overshot || (read > 0 && start > result.good_rows);
    }
    return result;
}

}  // namespace

Int read_plain_rows(Input& input, RowShape shape, Point first) {
    Rows rows;
    for (Int total = 0;;) {
        const std::string_view text = input.source.peek(to_size(shape.bytes()));
        const Int wanted = std::min(std::ssize(text) / shape.bytes(), rows_per_chunk(shape));
        const Int read = parse_rows(text.substr(0, to_size(wanted * shape.bytes())), input, shape,
                                    {first.x, first.y + total}, rows, 0);
        input.source.skip(to_size(read * shape.bytes()));
        total += read;
        if (read == 0 || read < wanted) return total;
    }
}

Int read_plain_rows_in_parallel(Input& input, RowShape shape, const Rows& earlier) {
    const Int bytes = input.source.remaining().value_or(0), rows = bytes / shape.bytes();
    if (rows == 0) return 0;
    const Point first{earlier.box.left, earlier.box.bottom};
    const int threads = input.resources.gather(bytes / kLeastBytesPerThread, scratch_bytes(shape));
    input.builder.expect({first.x, earlier.box.top, earlier.box.right, first.y + rows}, threads);
    if (bytes < 2 * kLeastBytesPerThread) return 0;

    const Int earlier_elves = input.builder.elves();
    ReadAhead read = read_ahead(input, shape, first, rows, threads);
    while (read.overshot) {  // what lay beyond an odd line may have been out of step with the lines
        Rows again = earlier;
        input.builder.restart();
        input.builder.put(again, earlier_elves);
        read = read.good_rows > 0 ? read_ahead(input, shape, first, read.good_rows, threads) : ReadAhead{};
    }
    input.source.jump(read.good_rows * shape.bytes());
    return read.good_rows;
}

}  // namespace grove::detail
