// grove: an exact, fast engine for "Unstable Diffusion" (Advent of Code 2022, day 23).
//
// The library prints nothing and has no global state: separate groves may be used on separate threads.
#pragma once

#include "grove/box.hpp"
#include "grove/errors.hpp"
#include "grove/files.hpp"
#include "grove/generate.hpp"
#include "grove/options.hpp"
#include "grove/output.hpp"
#include "grove/part1.hpp"
#include "grove/play.hpp"
#include "grove/state.hpp"
