// Streaming from real files and pipes, and writing without loss.
#include <sys/stat.h>

#include <thread>

#include "formats/source.hpp"
#include "maps.hpp"
#include "scratch.hpp"

namespace grove::testing {
namespace {

using Files = InScratchFolder;

void commit(const fs::path& path, std::string_view bytes) {
    Output output(path);
    output.write(bytes);
    output.commit();
}

TEST_F(Files, LargeMapsStreamFromFilesAndPipes) {
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
    for (const Grove& grove : {generate({2500, 2000}), generate({300'000, 3, 0.9})}) {
        const std::string text = to_string(grove);
        for (const auto& form : {std::pair{Format::Text, text},
                                 {Format::Text, "Title\n" + replaced(text, "\n", "\r\n") + "\n"},
                                 {Format::Text, replaced(text, "#\n", "#\r")},
                                 {Format::Pbm, to_string(grove, Format::Pbm)}}) {
            write_file("map", form.second);
            EXPECT_EQ(load("map", {form.first}), grove);
            const std::jthread writer([&] { commit("pipe", form.second); });
            EXPECT_EQ(load("pipe", {form.first}), grove);
        }
    }
    EXPECT_TRUE(fs::is_fifo("pipe"));
}

TEST_F(Files, UnreadableInputIsNamed) {
    EXPECT_TRUE(
        contains(error_from<IoError>([] { load("absent.txt"); }), "absent.txt: cannot open: No such file"));
    EXPECT_TRUE(contains(error_from<IoError>([] { load("."); }), "Is a directory"));
    EXPECT_TRUE(contains(error_from<LimitError>([] { load("/dev/zero"); }), "line 1 is longer"));
}

TEST_F(Files, AFileThatChangesWhileItIsReadIsRefused) {
    for (const std::uintmax_t size : {0U, 200'000U, 400'000U}) {
        write_file("map.txt", std::string(300'000, '#'));
        const auto source = detail::open_file("map.txt", {});
        source->skip(source->peek().size());
        fs::resize_file("map.txt", size);
        EXPECT_TRUE(contains(error_from<InputError>([&] { source->peek(1 << 20); }), "changed while"));
    }
}

TEST_F(Files, GzipWrapsEveryFormat) {
    const Grove grove = generate({900, 700, 0.1});
    for (const std::string name : {"a.txt", "a.rle", "a.pbm", "a.csv"}) {
        try {
            save(grove, name + ".GZ");
        } catch (const UsageError& error) {
            GTEST_SKIP() << error.what();
        }
        EXPECT_EQ(load(name + ".GZ"), grove);
        const std::string packed = read_file(name + ".GZ");
        ASSERT_EQ(std::system(("gzip -dc <" + name + ".GZ >" + name).c_str()), 0);
        EXPECT_EQ(read_file(name), to_string(grove, input_format(name)));

        std::string damaged = packed;
        damaged[damaged.size() - 6] ^= 1;  // in the checksum
        for (const std::string& bad : {packed.substr(0, packed.size() - 6), damaged, packed + "more"})
            EXPECT_TRUE(contains(error_from<InputError>([&] { parse(bad, {}, {}, name + ".gz"); }), "gzip"));
    }
}

TEST_F(Files, SavedTextResumes) {
    Grove grove = parse(kExample);
    play(grove, 3);
    save(grove, "map.txt");
    EXPECT_EQ(load("map.txt"), grove);
    EXPECT_EQ(read_file("map.txt"), "== Round 3: top left at (-2, -1), size 11x10 ==\n" + to_string(grove));
}

TEST_F(Files, AStopEndsTheWaitOnAPipe) {
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
    const std::jthread reader(
        [](std::stop_token stop) { EXPECT_THROW(load("pipe", {}, {.stop = std::move(stop)}), Stopped); });
}

TEST_F(Files, TheEarlierFileStaysUntilTheCommit) {
    write_file("map.txt", "earlier");
    {
        Output output("map.txt");
        EXPECT_EQ(files_here(), 1);
        output.write(std::string(1 << 20, '#'));
        EXPECT_EQ(read_file("map.txt"), "earlier");
    }
    EXPECT_EQ(read_file("map.txt"), "earlier");
    EXPECT_EQ(files_here(), 1);
}

TEST_F(Files, AReplacedFileKeepsItsPermissions) {
    write_file("private.txt", "earlier");
    fs::permissions("private.txt", fs::perms(0640));
    commit("private.txt", "later");
    EXPECT_EQ(read_file("private.txt"), "later");
    EXPECT_EQ(fs::status("private.txt").permissions(), fs::perms(0640));
}

TEST_F(Files, LinksAreFollowedEvenToNothing) {
    fs::create_directory("folder");
    fs::create_symlink("../target", "folder/inner");
    fs::create_symlink("folder/inner", "link");
    for (const char* bytes : {"first", "second"}) {
        commit("link", bytes);
        EXPECT_TRUE(fs::is_symlink("link") && fs::is_symlink("folder/inner"));
        EXPECT_EQ(read_file("target"), bytes);
    }
}

TEST_F(Files, ABadOutputPathIsRefusedAtOnce) {
    fs::create_symlink("loop", "loop");
    for (const char* path : {"absent/map.txt", ".", "absent/", "loop", ""})
        EXPECT_THROW(Output{path}, IoError) << path;
    EXPECT_TRUE(contains(error_from<IoError>([] { commit("/dev/full", "#"); }), "No space left"));
}

}  // namespace
}  // namespace grove::testing
