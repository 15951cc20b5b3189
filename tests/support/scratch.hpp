// A test that runs in an empty folder of its own.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace grove::testing {

namespace fs = std::filesystem;

inline std::string read_file(const fs::path& path) {
    return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

inline void write_file(const fs::path& path, std::string_view bytes) {
    fs::create_directories(fs::absolute(path).parent_path());
    std::ofstream(path) << bytes;
}

inline std::ptrdiff_t files_here() { return std::distance(fs::directory_iterator("."), {}); }

class InScratchFolder : public ::testing::Test {
protected:
    void SetUp() override {
        ASSERT_NE(mkdtemp(folder_.data()), nullptr);
        fs::current_path(folder_);
    }

    void TearDown() override {
        fs::current_path(before_);
        fs::remove_all(folder_);
    }

private:
    std::string folder_ = fs::temp_directory_path() / "grove-test-XXXXXX";
    fs::path before_ = fs::current_path();
};

}  // namespace grove::testing
