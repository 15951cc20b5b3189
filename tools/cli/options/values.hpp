// The values of options. CLI11's own conversions would read 010 as octal and let a number overflow.
#pragma once

#include <strings.h>

#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <sstream>
#include <string>

#include "options/inputs.hpp"

namespace grove::cli {

// Reads a number from the front of `text`.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc{} ? std::optional(number) : std::nullopt;
}

template <class Number>
auto number_between(Number least, Number most) {
    return [=](std::string_view text) {
        const auto number = take_number<Number>(text);
        if (number && text.empty() && *number >= least && *number <= most) return *number;
        std::ostringstream expected;
        expected << (std::is_integral_v<Number> ? "a whole number" : "a number") << " from " << least
                 << " to " << most;
        throw UsageError(expected.str());
    };
}

// Such as 512M or "1.5 GiB". All units are powers of 1024.
inline Int byte_count(std::string_view text) {
    const double number = take_number<double>(text).value_or(0);
    const std::string unit(text.substr(text.starts_with(' ') ? 1 : 0));
    double bytes = number;
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
        for (const char* suffix : {"", "b", "ib"}) {
            if (strcasecmp(unit.c_str(), (prefix + suffix).c_str()) == 0 && bytes >= 1 && bytes < 0x1p62) {
                return static_cast<Int>(std::ceil(bytes));
            }
        }
        bytes *= 1024;
    }
    throw UsageError("a size such as 512M or 1.5G");
}

// WxH, or N for a square. A side past the limit is left for the library to refuse.
inline Point map_size(std::string_view text) {
    const auto width = take_number<Int>(text);
    auto height = width;
    if (text.starts_with('x') || text.starts_with('X')) {
        text.remove_prefix(1);
        height = take_number<Int>(text);
    }
    if (width.value_or(0) < 1 || height.value_or(0) < 1 || !text.empty())
        throw UsageError("WxH or N, such as 640x480 or 1024");
    return {*width, *height};
}

inline auto round_number() { return number_between<Int>(0, kMaxRound); }

// N, or FIRST..LAST.
inline std::vector<Inputs::Seeds> seed_range(std::string_view text) {
    const auto seed = number_between<std::uint64_t>(0, std::numeric_limits<std::uint64_t>::max());
    const std::size_t dots = text.find("..");
    const Inputs::Seeds range{seed(text.substr(0, dots)),
                              seed(dots == std::string_view::npos ? text : text.substr(dots + 2))};
    if (range.first > range.last) throw UsageError("a range that counts upwards, such as 1..1000");
    return {range};
}

inline Box region(std::string_view text) {
    const auto coordinate = [&] {
        const auto number = take_number<Int>(text);
        if (!number || *number < -kMaxCoordinate || *number > kMaxCoordinate || !text.starts_with(','))
            throw UsageError("X,Y,WxH, such as -10,0,64x48");
        text.remove_prefix(1);
        return *number;
    };
    const Int left = coordinate(), top = coordinate();
    const Point size = map_size(text);
    return {left, top, left + std::min(size.x, kMaxSide + 1), top + std::min(size.y, kMaxSide + 1)};
}

// Ranges with commas between them.
template <class Convert>
auto list_of(Convert range_in) {
    return [=](std::string_view text) {
        decltype(range_in(text)) all;
        for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
            end = text.find(',', start);
            std::ranges::copy(range_in(text.substr(start, end - start)), std::back_inserter(all));
        }
        return all;
    };
}

// D, or FIRST..LAST:STEP. Without a step it is the last decimal place that is written.
inline std::vector<double> density_range(std::string_view text) {
    constexpr double kUnits = 1e9, kLeastStep = 1e-5;  // whole units add up without an error
    const auto density = number_between(0.0, 1.0);
    const std::size_t dots = text.find(".."), colon = std::min(text.find(':'), text.size());
    if (dots == std::string_view::npos || colon < dots) return {density(text)};
    const std::string_view first = text.substr(0, dots), last = text.substr(dots + 2, colon - dots - 2);
    const auto places = [](std::string_view number) {
        return number.size() - std::min(number.find('.'), number.size() - 1) - 1;
    };
    const double from = density(first), to = density(last);
    const double step = colon < text.size()
                            ? density(text.substr(colon + 1))
                            : std::pow(10, -static_cast<double>(std::max(places(first), places(last))));
    if (from > to || step < kLeastStep * 0.999)
        throw UsageError("a range that counts upwards in steps of at least 0.00001, such as 0.10..0.30:0.02");
    std::vector<double> range;
    for (auto units = std::llround(from * kUnits); units <= std::llround(to * kUnits);
         units += std::llround(step * kUnits))
        range.push_back(static_cast<double>(units) / kUnits);
    return range;
}

// A size, or the squares whose sides are FIRST..LAST:STEP.
inline std::vector<Point> size_range(std::string_view text) {
    constexpr Int kMostSizes = 100'000;
    const std::size_t dots = text.find(".."), colon = std::min(text.find(':'), text.size());
    if (dots == std::string_view::npos || colon < dots) return {map_size(text)};
    const auto side = number_between<Int>(1, kMaxSide);
    const Int first = side(text.substr(0, dots)), last = side(text.substr(dots + 2, colon - dots - 2));
    const Int step = colon < text.size() ? side(text.substr(colon + 1)) : 1;
    if (first > last || (last - first) / step >= kMostSizes)
        throw UsageError("a range that counts upwards and has at most 100000 sides, such as 64..1024:64");
    std::vector<Point> range;
    for (Int each = first; each <= last; each += step) range.push_back({each, each});
    return range;
}

}  // namespace grove::cli
