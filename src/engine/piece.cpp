#include "engine/piece.hpp"

namespace grove::detail {
namespace {

Int divide_up(Int a, Int b) { return (a + b - 1) / b; }
Int words_across(Box box) { return box.width() / kWordBits; }

// A workspace holds the sheet, and after it the rows of one line.
struct Layout {
    Layout(Box window, const simd::Kernel& kernel)
        : lines(std::max(simd::kMinLines, divide_up(window.height(), kernel.lane_bits))),
          columns(std::max(simd::kMinColumns, divide_up(window.width(), kernel.lanes))),
          first_bit(window.left - word_floor(window.left)) {
        const Int vector_words = kernel.lanes * kernel.lane_bits / kWordBits;
        sheet_words = (lines + simd::kExtraLines) * (columns + simd::kGhostColumns) * vector_words;
        pitch = divide_up(words_for(first_bit + columns * kernel.lanes), vector_words) * vector_words;
    }

    Int lines, columns, first_bit, sheet_words, pitch;
};

// Rows are a few words long, for which a call to memcpy costs more than the copy.
void copy_words(const Word* __restrict from, Int count, Word* __restrict to) {
    for (Int i = 0; i < count; ++i) to[i] = from[i];
}

void read_window(const Bitset& bits, Box window, const simd::Kernel& kernel, simd::Sheet sheet, simd::Rows rows) {
    const Int words = words_across(whole_words(window));
    for (Int line = 0; line < sheet.lines; ++line) {
        std::fill_n(rows.words, kernel.lane_bits * rows.pitch, 0);
        Word* row = rows.words;
        for (Int y = window.top + line; y < window.bottom; y += sheet.lines, row += rows.pitch) {
            copy_words(bits.word(window.left, y), words, row);
        }
        kernel.pack(rows, sheet, line);
    }
}

// Where the finished words of one part of the target go.
struct Destination {
    Box box;
    Word* first;
    Int pitch;
};

void write_target(Bitset& bits, const Piece& piece, const simd::Kernel& kernel, simd::Sheet sheet, simd::Rows rows,
                  Word* stash) {
    std::array<Destination, 5> parts{};
    auto* parts_end = parts.begin();
    if (const Box box = piece.private_part; !box.empty()) *parts_end++ = {box, bits.word(box.left, box.top), bits.pitch()};
    for (const Box box : piece.borders()) {
        if (box.empty()) continue;
        *parts_end++ = {box, stash, words_across(box)};
        stash += box.area() / kWordBits;
    }

    const Box target = piece.target;
    const Int origin = word_floor(piece.window.left);
    const Int west = word_floor(target.left), east = word_floor(target.right - 1);
    const Word west_tiles = columns_of(target, west), east_tiles = columns_of(target, east);
    for (Int line = 0; line < sheet.lines; ++line) {
        kernel.unpack(sheet, line, rows);
        Word* row = rows.words;
        for (Int y = piece.window.top + line; y < target.bottom; y += sheet.lines, row += rows.pitch) {
            if (y < target.top) continue;
            const auto keep_outside = [&](Int x, Word inside) {
                Word& word = row[(x - origin) / kWordBits];
                word = (word & inside) | (*bits.word(x, y) & ~inside);
            };
            keep_outside(west, west_tiles);
            keep_outside(east, east_tiles);
            std::for_each(parts.begin(), parts_end, [&](const Destination& part) {
                if (y < part.box.top || y >= part.box.bottom) return;
                copy_words(row + (part.box.left - origin) / kWordBits, words_across(part.box),
                           part.first + (y - part.box.top) * part.pitch);
            });
        }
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
            window.top + layout.lines * kernel.lane_bits};
}

Int workspace_words(Box window, const simd::Kernel& kernel) {
    const Layout layout(window, kernel);
    return layout.sheet_words + kernel.lane_bits * layout.pitch;
}

simd::Outcome play_piece(Bitset& bits, const Piece& piece, const simd::Kernel& kernel, const PieceJob& job) {
    const Box window = piece.window, target = piece.target;
    const Layout layout(window, kernel);
    const simd::Sheet sheet{job.workspace, layout.lines, layout.columns};
    const simd::Rows rows{job.workspace + layout.sheet_words, layout.pitch, layout.first_bit};
    const simd::Area watched{target.left - window.left, target.top - window.top, target.right - window.left,
                             target.bottom - window.top};

    read_window(bits, window, kernel, sheet, rows);
    const simd::Outcome outcome = kernel.play(sheet, {job.rounds_before, job.rounds, watched, job.stop_at_rim});
    write_target(bits, piece, kernel, sheet, rows, job.stash);
    return outcome;
}

void write_borders(Bitset& bits, const Piece& piece, const Word* stash) {
    for (const Box box : piece.borders()) {
        if (box.empty()) continue;
        for (Int y = box.top; y < box.bottom; ++y, stash += words_across(box)) {
            copy_words(stash, words_across(box), bits.word(box.left, y));
        }
    }
}

}  // namespace grove::detail
