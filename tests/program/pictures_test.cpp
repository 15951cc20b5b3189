// Decodes what `grove render` writes and compares it with the reference, tile by tile.
#include <gif_lib.h>
#include <png.h>

#include <set>

#include "grove/pictures.hpp"
#include "shell.hpp"

namespace grove::testing {
namespace {

using Pictures = Shell;
using Rgb = std::array<std::uint8_t, 3>;

constexpr Rgb kGround{13, 17, 30}, kStill{64, 132, 220}, kMoved{255, 176, 40}, kStuck{236, 236, 232};

struct Frame {
    Int width, height;
    std::vector<Rgb> pixels;
    int centiseconds = 0;

    [[nodiscard]] Rgb at(Int x, Int y) const { return pixels.at(static_cast<std::size_t>(y * width + x)); }
};

Frame decode_png(const char* path) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    EXPECT_NE(png_image_begin_read_from_file(&image, path), 0);
    image.format = PNG_FORMAT_RGB;
    Frame frame{image.width, image.height, std::vector<Rgb>(std::size_t{image.width} * image.height)};
    EXPECT_NE(png_image_finish_read(&image, nullptr, frame.pixels.data(), 0, nullptr), 0);
    return frame;
}

std::vector<Frame> decode_gif(const char* path) {
    GifFileType* gif = DGifOpenFileName(path, nullptr);
    if (gif == nullptr || DGifSlurp(gif) != GIF_OK) throw std::runtime_error("not a GIF");
    std::vector<Frame> frames;
    Frame screen{gif->SWidth, gif->SHeight,
                 std::vector<Rgb>(static_cast<std::size_t>(Int{gif->SWidth} * gif->SHeight))};
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        const GifImageDesc& part = gif->SavedImages[i].ImageDesc;
        for (Int pixel = 0; pixel < Int{part.Width} * part.Height; ++pixel) {
            const int index = gif->SavedImages[i].RasterBits[pixel];
            const GifColorType colour = gif->SColorMap->Colors[index];
            const Int place = (part.Top + pixel / part.Width) * screen.width + part.Left + pixel % part.Width;
            if (index != control.TransparentColor)
                screen.pixels.at(static_cast<std::size_t>(place)) = {colour.Red, colour.Green, colour.Blue};
        }
        screen.centiseconds = control.DelayTime;
        frames.push_back(screen);
    }
    DGifCloseFile(gif, nullptr);
    return frames;
}

// For groves under 64 tiles a side, which get a margin of one tile.
void expect_tiles(const Frame& frame, Box subject, const Reference& reference) {
    const Box view = subject.grown(1);
    const Int scale = frame.width / view.width();
    ASSERT_EQ(frame.width, scale * view.width());
    ASSERT_EQ(frame.height, scale * view.height());
    const std::set<Point> elves(reference.elves.begin(), reference.elves.end()),
        moved(reference.moved.begin(), reference.moved.end());
    for (Int y = 0; y < frame.height; ++y) {
        for (Int x = 0; x < frame.width; ++x) {
            const Point tile{view.left + x / scale, view.top + y / scale};
            const bool gap = std::max(x % scale, y % scale) >= scale - scale / 12;
            Int near = 0;
            for (Int i = 0; i < 9; ++i)
                near += static_cast<Int>(elves.count({tile.x + i % 3 - 1, tile.y + i / 3 - 1}));
            const Rgb elf = moved.contains(tile) ? kMoved : near > 1 ? kStuck : kStill;
            ASSERT_EQ(frame.at(x, y), elves.contains(tile) && !gap ? elf : kGround)
                << x << ", " << y << " in round " << reference.round;
        }
    }
}

void expect_animation(const char* path, const Grove& start, const std::vector<Int>& rounds) {
    std::vector<Reference> states;
    Box subject;
    for (Reference reference = reference_of(start); const Int round : rounds) {
        reference.play_to(round);
        states.push_back(reference);
        subject = subject | reference.bounds();
    }
    const std::vector<Frame> frames = decode_gif(path);
    ASSERT_EQ(frames.size(), states.size());
    for (std::size_t i = 0; i < frames.size(); ++i) expect_tiles(frames[i], subject, states[i]);
    EXPECT_GE(frames.back().centiseconds, frames.front().centiseconds + 200);
}

TEST_F(Pictures, AGifShowsEveryRoundOfASmallGrove) {
    write_file("five.txt", kFiveElves);
    out("grove render --no-legend five.txt -o a.GIF --size 200");
    expect_animation("a.GIF", parse(kFiveElves), {0, 1, 2, 3, 4});
}

TEST_F(Pictures, TheLastFrameIsAlwaysTheFinalState) {
    out("grove render --no-legend example.txt -o a.gif --every 7 --fps 20 --size 60");
    expect_animation("a.gif", parse(kExample), {0, 7, 14, 20});
    EXPECT_EQ(decode_gif("a.gif").front().centiseconds, 5);

    out("grove render --no-legend example.txt -o a.gif --every 4 --start-round 3 --to-round 9 --size 60");
    expect_animation("a.gif", parse(kExample, {.start_round = 3}), {3, 4, 8, 9});
}

TEST_F(Pictures, ALongRunGetsAHundredToTwoHundredFrames) {
    out("grove generate --size 72 | grove render - -o a.gif --size 64");
    EXPECT_EQ(decode_gif("a.gif").size(), 1U + 965 / 8 + 1);
}

TEST_F(Pictures, APngShowsOneState) {
    for (const Int round : {0, 10, 99}) {
        out("grove render --no-legend example.txt -o a.png --size 100 --to-round " + std::to_string(round));
        Reference reference{points_of(kExample)};
        reference.play_to(round);
        expect_tiles(decode_png("a.png"), reference.bounds(), reference);
    }
}

TEST_F(Pictures, AReducedLatticeHasNoPattern) {
    Grove lattice;
    for (Int i = 0; i < Int{300} * 300; ++i) lattice.set({i % 300 * 2, i / 300 * 2});
    save(lattice, "lattice.pbm");
    for (const int size : {77, 206, 431}) {
        out("grove render --no-legend lattice.pbm -o a.png --size " + std::to_string(size));
        const Frame frame = decode_png("a.png");
        ASSERT_EQ(frame.width, size);
        std::set<Rgb> colours;
        for (Int i = 0; i < Int{size / 2} * (size / 2); ++i)
            colours.insert(frame.at(size / 4 + i % (size / 2), size / 4 + i / (size / 2)));
        EXPECT_EQ(colours.size(), 1U);
        EXPECT_FALSE(colours.contains(kGround));
    }
}

TEST_F(Pictures, AReducedPictureShowsLoneElvesJamsAndMotion) {
    Points elves = random_points({0, 0, 300, 300}, 100, 0);
    for (Int i = 0; i < Int{100} * 60; ++i)
        elves.insert(elves.end(), {{600 + i % 100 * 3, i / 100 * 5}, {600 + i % 100 * 3, i / 100 * 5 + 1}});
    elves.push_back({900, 900});
    save(Grove(elves), "map.pbm");
    out("grove render --no-legend map.pbm -o a.png --size 93 --to-round 1");
    const Frame frame = decode_png("a.png");
    EXPECT_GT(frame.at(15, 15)[0] + frame.at(15, 15)[2], 2 * 220);
    EXPECT_EQ(frame.at(76, 15), kMoved);
    EXPECT_NE(frame.at(91, 91), kGround);
    EXPECT_EQ(frame.at(45, 60), kGround);
}

TEST_F(Pictures, CanBeCroppedAndStartLater) {
    out("grove render --no-legend example.txt -o a.png --size 60 --to-round 4 --crop=-1,2,6x5");
    Reference reference{points_of(kExample)};
    reference.play_to(4);
    expect_tiles(decode_png("a.png"), Box{-1, 2, 5, 7}.grown(-1), reference);

    out("grove render --no-legend example.txt -o a.gif --every 4 --from-round 7 --to-round 13 --size 60");
    expect_animation("a.gif", parse(kExample), {7, 8, 12, 13});
}

TEST_F(Pictures, TheCaptionHasTheRoundAndTheColours) {
    const auto caption = [](int round) {
        out("echo '#' | grove render - -o a.png --size 300 --start-round " + std::to_string(round) +
            " --rounds 0");
        const Frame frame = decode_png("a.png");
        EXPECT_LE(std::max(frame.width, frame.height), 300);
        return std::vector(frame.pixels.end() - 11 * frame.width, frame.pixels.end());
    };
    const std::vector<Rgb> fourth = caption(4);
    EXPECT_EQ(std::set(fourth.begin(), fourth.end()), (std::set{kGround, kStill, kMoved, kStuck}));
    EXPECT_NE(fourth, caption(5));
}

TEST_F(Pictures, UnsettledGroundIsNeverBlueAndEmptyGroundIsFree) {
    for (const std::string pattern : {"3000o!", "10000000o!", "2o30000000$30000000b2o!"}) {
        out("echo '" + pattern +
            "' | grove render - --format rle --no-legend --to-round 0 --max-memory 128M -o a.png");
        std::set<Rgb> colours;
        for (const Rgb pixel : decode_png("a.png").pixels) colours.insert(pixel);
        EXPECT_GT(colours.size(), 1U);
        for (const Rgb colour : colours) EXPECT_TRUE(colour == kGround || colour[2] <= colour[0]) << pattern;
    }
}

TEST_F(Pictures, EncodingAPngCanBeStopped) {
    const Grove grove = parse(kExample), nobody;
    const Picture picture = paint({0, grove, nobody}, grove.bounds(), 70, 70);
    const std::stop_source stop;
    EXPECT_TRUE(to_png(picture, stop.get_token()).starts_with("\x89PNG"));
    stop.request_stop();
    EXPECT_THROW(to_png(picture, stop.get_token()), Stopped);
}

TEST_F(Pictures, AFailedRenderKeepsTheEarlierFile) {
    write_file("a.gif", "earlier");
    expect_failure("grove render example.txt -o a.gif --max-rounds 5", 3, "limit");
    expect_failure("grove render example.txt -o a.gif --max-memory 100K", 3, "needs at least");
    expect_failure("grove generate --size 72 -o map.txt; ulimit -f 10; grove render map.txt -o a.gif", 1,
                   "File too large");
    EXPECT_EQ(read_file("a.gif"), "earlier");
}

}  // namespace
}  // namespace grove::testing
