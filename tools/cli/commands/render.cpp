#include "commands/commands.hpp"
#include "jobs/job.hpp"
#include "jobs/paths.hpp"

namespace grove::cli {

int render_command(const Arguments& arguments, Console& console) {
    const std::string& path = arguments.output.value();
    Rendering rendering{
        .format = picture_format(arguments.output_format ? "picture." + *arguments.output_format : path),
        .every = arguments.every,
        .fps = arguments.fps,
        .size = arguments.pixels,
        .from_round = arguments.from_round.value_or(0),
        .crop = arguments.crop,
        .caption = !arguments.no_legend};
    if (rendering.format == PictureFormat::Png && (arguments.every || arguments.fps || arguments.from_round))
        throw UsageError("--every, --fps and --from-round are for a GIF");
    if (is_input(path, arguments)) throw UsageError("the picture would replace the input");

    Output output(path, arguments.options.stop);
    console.make_way_for(output);
    Job job(arguments, arguments.inputs[0], arguments.options, console);
    return job.carry_out([&](Grove& grove) {
        rendering.to_round = job.last_round();
        job.count(render(grove, output, rendering, job.options()));
        output.commit();
        job.report_state();
    });
}

}  // namespace grove::cli
