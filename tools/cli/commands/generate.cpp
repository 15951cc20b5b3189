#include "commands/commands.hpp"

namespace grove::cli {

int generate_command(const Arguments& arguments, Console& console) {
    const RandomMap map = arguments.inputs[0].map;
    const Format format = arguments.format_of_output();
    Output output(arguments.output.value_or("-"), arguments.options.stop);
    write(map, output, format, arguments.options);
    output.commit();

    console.make_way_for(output);
    if (arguments.json) {
        console.result(Record()
                           .add("file", arguments.output.value_or("-"))
                           .add("width", map.width)
                           .add("height", map.height)
                           .json());
    }
    return kDone;
}

}  // namespace grove::cli
