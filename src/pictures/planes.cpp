#include "planes.hpp"

#include "grove/errors.hpp"

namespace grove::pictures {

void for_each_part(const Snapshot& snapshot, Box box, const std::stop_token& stop,
                   const std::function<void(const Planes&)>& visit) {
    constexpr Int kMostColumns = 256 * kWordTiles;
    const auto beside = [](const Word* at) { return at[0] << 1 | at[-1] >> 63 | at[0] >> 1 | at[1] << 63; };
    Planes planes;
    std::vector<Word> around;  // the part, and a word or a row more on each side
    for (const Box run : snapshot.grove.occupied(box)) {
        for (Int left = run.left - (run.left - box.left) % kWordTiles; left < run.right;
             left += kMostColumns) {
            throw_if_stopped(stop);
            const Box part =
                planes.box = {left, run.top, std::min(left + kMostColumns, run.right), run.bottom};
            const Int words = planes.words = (part.width() + kWordTiles - 1) / kWordTiles, pitch = words + 2;
            for (auto* plane : {&planes.elves, &planes.moved, &planes.stuck})
                plane->resize(Grove::words_to_read(part));
            around.resize(size_of(pitch * (part.height() + 2)));
            snapshot.grove.read(
                {left - kWordTiles, part.top - 1, left + (words + 1) * kWordTiles, part.bottom + 1}, around);
            snapshot.moved.read(part, planes.moved);

            for (Int y = 0; y < part.height(); ++y) {
                const Word *row = &around[size_of((y + 1) * pitch + 1)], *above = row - pitch,
                           *below = row + pitch;
                const Word* moved = &planes.moved[size_of(y * words)];
                Word *elves = &planes.elves[size_of(y * words)], *stuck = &planes.stuck[size_of(y * words)];
                std::copy_n(row, words, elves);
                elves[words - 1] &= ~Word{0} >> (words * kWordTiles - part.width());
                for (Int i = 0; i < words; ++i) {
                    const Word has_neighbour =
                        beside(above + i) | above[i] | beside(row + i) | beside(below + i) | below[i];
                    stuck[i] = elves[i] & has_neighbour & ~moved[i];
                }
            }
            visit(planes);
        }
    }
}

}  // namespace grove::pictures
