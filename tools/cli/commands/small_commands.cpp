#include "commands/commands.hpp"
#include "jobs/job.hpp"
#include "jobs/paths.hpp"

namespace grove::cli {

int generate_command(const Arguments& arguments, Console& console) {
    const Format format = arguments.format_of_output();
    Output output(arguments.output.value_or("-"), arguments.options.stop);
    write(arguments.map, output, format, arguments.options);
    output.commit();

    console.make_way_for(output);
    if (arguments.json) {
        const RandomMap& map = arguments.map;
        console.result(Record()
                           .add("file", arguments.output.value_or("-"))
                           .add("width", map.width)
                           .add("height", map.height)
                           .json());
    }
    return kDone;
}

int render_command(const Arguments& arguments, Console& console) {
    const std::string& path = arguments.output.value();
    const Rendering rendering{
        picture_format(arguments.output_format ? "picture." + *arguments.output_format : path),
        arguments.to_round, arguments.every, arguments.fps, arguments.pixels};
    if (rendering.format == PictureFormat::Png && (rendering.every || rendering.fps))
        throw UsageError("--every and --fps are for a GIF");

    if (is_input(path, arguments)) throw UsageError("the picture would replace the input");

    Output output(path, arguments.options.stop);
    console.make_way_for(output);
    Job job(arguments, console, arguments.files.front());
    return job.carry_out([&](Grove& grove) {
        job.time_writing([&] {
            job.count(render(grove, output, rendering, job.options()));
            output.commit();
        });
        job.report_state();
    });
}

int kernels_command(const Arguments& arguments, Console& console) {
    for (const KernelInfo& kernel : kernels()) {
        const std::string status = kernel.is_default  ? "default"
                                   : kernel.available ? "available"
                                                      : "unavailable";
        const auto padded = [](std::string text, std::size_t width) {
            return text.append(width - text.size(), ' ');
        };
        console.result(arguments.json ? Record()
                                            .add("name", kernel.name)
                                            .add("status", status)
                                            .add("bits", Int{kernel.vector_bits})
                                            .json()
                                      : padded(kernel.name, 8) + padded(status, 13) +
                                            std::to_string(kernel.vector_bits) + " bits\n");
    }
    return kDone;
}

}  // namespace grove::cli
