#include "formats/codec.hpp"

namespace grove::detail {

void write_points(const Raster& raster, const Sink& sink) {
    sink("x,y,round\n");
    raster.for_each_run([&](Point first, Int length) {
        const std::string rest = "," + std::to_string(first.y) + "," + std::to_string(raster.round) + "\n";
        for (Int x = first.x; x < first.x + length; ++x) sink(std::to_string(x) + rest);
    });
}

}  // namespace grove::detail
