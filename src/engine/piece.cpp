#include "engine/piece.hpp"

#include <cstring>

namespace grove::detail {
namespace {

Int divide_up(Int a, Int b) { return (a + b - 1) / b; }
Int words_across(Box box) { return box.width() / kWordBits; }

// A workspace holds the sheet, and after it the rows of a few lines.
struct Layout {
    Layout(Box window, const simd::Kernel& kernel)
        : lines(std::max(simd::kMinLines, divide_up(window.height(), kWordBits))),
          columns(std::max(simd::kMinColumns, divide_up(window.width(), kernel.lanes))),
          sheet_words((lines + simd::kExtraLines) * (columns + simd::kGhostColumns) * kernel.lanes),
          first_bit(window.left - word_floor(window.left)),
          row_words(words_for(first_bit + columns * kernel.lanes)),
          lines_at_once(std::clamp<Int>(kBandWords / row_words, 1, lines)),
          // An odd number of vectors, or the 64 bands would share a few cache sets.
          band_words((divide_up(lines_at_once * row_words, kernel.lanes) | (lines > lines_at_once ? 1 : 0)) *
                     kernel.lanes) {}

    [[nodiscard]] simd::Rows rows_from(Int line, Word* workspace) const {
        return {workspace + sheet_words,
                band_words,
                row_words,
                first_bit,
                line,
                std::min(lines_at_once, lines - line)};
    }

    static constexpr Int kBandWords = 40;  // 20 KiB for all bands, which stays in the first-level cache

    Int lines, columns, sheet_words, first_bit, row_words, lines_at_once, band_words;
};

// Calls `visit(y, row)` for the rows of `box` that are among `rows`. The sheet starts at row `top`.
template <class Visit>
void for_each_row(const simd::Rows& rows, Int top, Int lines, Box box, Visit visit) {
    const Int first_band = (box.top - top) / lines, last_band = (box.bottom - 1 - top) / lines;
    for (Int band = first_band; band <= last_band; ++band) {
        const Int first = top + band * lines + rows.first_line;
        const Int end = std::min(first + rows.lines, box.bottom);
        for (Int y = std::max(first, box.top); y < end; ++y) {
            visit(y, rows.words + band * rows.band_words + (y - first) * rows.row_words);
        }
    }
}

// For a narrow piece the call to memcpy would cost more than the copy.
void copy_words(const Word* from, Int count, Word* to) {
    constexpr Int kFewWords = 4;
    if (count > kFewWords) {
        std::memcpy(to, from, static_cast<std::size_t>(count) * sizeof(Word));
    } else {
        for (Int i = 0; i < kFewWords; ++i) {
            if (i < count) to[i] = from[i];
        }
    }
}

// Copies the rows of a box of whole words, and leaves alone what lies beside the target.
class RowCopy {
public:
    RowCopy(Box box, Box target)
        : last_(words_across(box) - 1),
          west_(columns_of(target, box.left)),
          east_(columns_of(target, box.right - kWordBits)) {}

    void operator()(const Word* from, Word* to) const {
        const Word first = (from[0] & west_) | (to[0] & ~west_),
                   last = (from[last_] & east_) | (to[last_] & ~east_);
        copy_words(from + 1, last_ - 1, to + 1);
        to[0] = first;
        to[last_] = last;
    }

private:
    Int last_;
    Word west_, east_;
};

void read_window(const Bitset& bits, Box window, Int lines, const simd::Rows& rows) {
    std::fill_n(rows.words, kWordBits * rows.band_words, 0);
    const Int words = words_across(whole_words(window)), pitch = bits.pitch();
    const Word* const corner = bits.word(window.left, window.top);
    for_each_row(rows, window.top, lines, window,
                 [=](Int y, Word* row) { copy_words(corner + (y - window.top) * pitch, words, row); });
}

void write_target(Bitset& bits, const Piece& piece, Int lines, const simd::Rows& rows, Word* stash) {
    const auto write = [&](Box box, Word* corner, Int pitch) {
        const RowCopy copy(box, piece.target);
        const Int skipped = (box.left - word_floor(piece.window.left)) / kWordBits;
        for_each_row(rows, piece.window.top, lines, box,
                     [=](Int y, const Word* row) { copy(row + skipped, corner + (y - box.top) * pitch); });
    };
    if (const Box box = piece.private_part; !box.empty())
        write(box, bits.word(box.left, box.top), bits.pitch());
    for (const Box box : piece.borders()) {
        if (!box.empty()) write(box, stash, words_across(box));
        stash += box.area() / kWordBits;
    }
}

}  // namespace

std::array<Box, 4> Piece::borders() const {
    const Box outer = whole_words(target), inner = private_part;
    if (inner.empty()) return {outer};
    return {{{outer.left, outer.top, outer.right, inner.top},
             {outer.left, inner.bottom, outer.right, outer.bottom},
             {outer.left, inner.top, inner.left, inner.bottom},
             {inner.right, inner.top, outer.right, inner.bottom}}};
}

Int Piece::stash_words() const { return (whole_words(target).area() - private_part.area()) / kWordBits; }

Box sheet_around(Box window, const simd::Kernel& kernel) {
    const Layout layout(window, kernel);
    return {window.left, window.top, window.left + layout.columns * kernel.lanes,
            window.top + layout.lines * kWordBits};
}

Int workspace_words(Box window, const simd::Kernel& kernel) {
    const Layout layout(window, kernel);
    return layout.sheet_words + kWordBits * layout.band_words;
}

simd::Outcome play_piece(Bitset& bits, const Piece& piece, const simd::Kernel& kernel, const PieceJob& job) {
    const Box window = piece.window, target = piece.target;
    const Layout layout(window, kernel);
    const simd::Sheet sheet{job.workspace, layout.lines, layout.columns};
    const simd::Area watched{target.left - window.left, target.top - window.top, target.right - window.left,
                             target.bottom - window.top};

    for (Int line = 0; line < layout.lines; line += layout.lines_at_once) {
        const simd::Rows rows = layout.rows_from(line, job.workspace);
        read_window(bits, window, layout.lines, rows);
        kernel.pack(rows, sheet);
    }
    const simd::Outcome outcome =
        kernel.play(sheet, {job.rounds_before, job.rounds, watched, job.stop_at_rim});
    for (Int line = 0; line < layout.lines; line += layout.lines_at_once) {
        const simd::Rows rows = layout.rows_from(line, job.workspace);
        kernel.unpack(sheet, rows);
        write_target(bits, piece, layout.lines, rows, job.stash);
    }
    return outcome;
}

void write_borders(Bitset& bits, const Piece& piece, const Word* stash) {
    for (const Box box : piece.borders()) {
        if (box.empty()) continue;
        const RowCopy copy(box, piece.target);
        for (Int y = box.top; y < box.bottom; ++y, stash += words_across(box))
            copy(stash, bits.word(box.left, y));
    }
}

}  // namespace grove::detail
