#include "commands/commands.hpp"

namespace grove::cli {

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
