#include "formats/text_rows.hpp"

#include <atomic>
#include <vector>

namespace grove::detail {
namespace {

// The text of one huge page of bits, so that two threads seldom wait for the same page fault.
constexpr Int kBytesPerShare = Int{16} << 20;
constexpr Int kLeastBytesPerThread = Int{2} << 20;

Int rows_per_chunk(RowShape shape) { return std::max<Int>(1, Int{kChunkBytes} / shape.bytes()); }

// The rows must be covered. The first bad one is left empty.
RowsRead parse_rows(std::string_view text, Draft& draft, RowShape shape, Int first_row) {
    RowsRead read;
    for (; std::ssize(text) >= shape.bytes(); text.remove_prefix(static_cast<std::size_t>(shape.bytes()))) {
        const char* end = text.data() + shape.width;
        if (shape.crlf ? end[0] != '\r' || end[1] != '\n' : end[0] != '\n') break;
        Word* const row = draft.bits().word(0, first_row + read.rows);
        const Int elves = draft.kernel().parse_row(text.data(), shape.width, row);
        if (elves < 0) {
            std::fill_n(row, words_for(shape.width), 0);
            break;
        }
        read = {read.rows + 1, read.elves + elves};
    }
    return read;
}

}  // namespace

RowsRead read_plain_rows(Source& source, Draft& draft, RowShape shape, Int first_row) {
    RowsRead read;
    for (Int y = first_row;; y = first_row + read.rows) {
        const std::string_view text = source.peek(static_cast<std::size_t>(shape.bytes()));
        const Int rows = std::min({std::ssize(text) / shape.bytes(), rows_per_chunk(shape), kMaxSide - y});
        if (rows == 0) return read;
        draft.cover({0, y, shape.width, y + rows});
        const RowsRead chunk =
            parse_rows(text.substr(0, static_cast<std::size_t>(rows * shape.bytes())), draft, shape, y);
        source.skip(static_cast<std::size_t>(chunk.rows * shape.bytes()));
        read = {read.rows + chunk.rows, read.elves + chunk.elves};
        if (chunk.rows < rows) return read;
    }
}

RowsRead read_plain_rows_in_parallel(Source& source, Draft& draft, RowShape shape, Int first_row) {
    const Int bytes = source.remaining().value_or(0);
    const Int rows = bytes / shape.bytes();
    if (bytes < 2 * kLeastBytesPerThread || rows == 0) return {};
    draft.cover({0, first_row, shape.width, first_row + rows});

    const int threads = static_cast<int>(std::min<Int>(draft.team().size(), bytes / kLeastBytesPerThread));
    const Int rows_per_share = std::min(kBytesPerShare, bytes / threads) / shape.bytes() + 1;
    std::vector<RowsRead> shares(static_cast<std::size_t>((rows + rows_per_share - 1) / rows_per_share));
    std::vector<std::string> scratch(static_cast<std::size_t>(threads));
    std::atomic<bool> met_other_line = false;

    draft.team().share(std::ssize(shares), threads, [&](Int share, int member) {
        if (met_other_line) return;
        RowsRead read;
        const Int end = std::min(rows, (share + 1) * rows_per_share);
        for (Int row = share * rows_per_share; row < end; row += rows_per_chunk(shape)) {
            const Int wanted = std::min(rows_per_chunk(shape), end - row);
            const auto text =
                source.read_ahead(row * shape.bytes(), static_cast<std::size_t>(wanted * shape.bytes()),
                                  scratch[static_cast<std::size_t>(member)]);
            const RowsRead chunk = parse_rows(text, draft, shape, first_row + row);
            read = {read.rows + chunk.rows, read.elves + chunk.elves};
            if (chunk.rows < wanted) {
                met_other_line = true;
                break;
            }
        }
        shares[static_cast<std::size_t>(share)] = read;
    });

    // What was read beyond a gap may have been out of step with the lines, and is wiped.
    RowsRead read;
    Int start = 0;
    for (const RowsRead share : shares) {
        if (start == read.rows) {
            read = {read.rows + share.rows, read.elves + share.elves};
        } else {
            for (Int row = start; row < start + share.rows; ++row) {
                std::fill_n(draft.bits().word(0, first_row + row), words_for(shape.width), 0);
            }
        }
        start += rows_per_share;
    }
    source.jump(read.rows * shape.bytes());
    return read;
}

}  // namespace grove::detail
