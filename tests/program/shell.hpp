// Running the real program the way a user does.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "maps.hpp"
#include "scratch.hpp"

namespace grove::testing {

struct Ran {
    int status;
    std::string out, err;
};

class Shell : public InScratchFolder {
protected:
    void SetUp() override {
        InScratchFolder::SetUp();
        write_file("example.txt", kExample);
    }

    // `await FILE` waits for a file to hold something. A wrapper can put the program on an emulated CPU.
    static Ran sh(const std::string& script) {
        write_file(
            "script.sh",
            "set -o pipefail; PATH=${GROVE_WRAPPER_FOLDER:-'" GROVE_PROGRAM_FOLDER "'}:$PATH\n"
            "await() { for _ in {1..6000}; do [ -s \"$1\" ] && return; sleep 0.005; done; exit 99; }\n" +
                script + "\n");
        const int status = std::system("bash script.sh </dev/null >out.log 2>err.log");
        return {WEXITSTATUS(status), read_file("out.log"), read_file("err.log")};
    }

    static std::string out(const std::string& script) {
        const Ran ran = sh(script);
        EXPECT_EQ(ran.status, 0) << script << ": " << ran.err;
        return ran.out;
    }

    static void expect_failure(const std::string& script, int status, std::string_view message) {
        const Ran ran = sh(script);
        EXPECT_EQ(ran.status, status) << script;
        EXPECT_TRUE(contains(ran.err, message)) << script;
    }
};

inline const std::string kExampleAnswers = "Part 1: 110\nPart 2: 20\n";

}  // namespace grove::testing
