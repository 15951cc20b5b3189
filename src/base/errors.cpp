#include "grove/errors.hpp"

namespace grove {
namespace {

std::string place(const Position& position) {
    std::string text = position.file;
    if (position.line > 0) text += ":" + std::to_string(position.line);
    if (position.line > 0 && position.column > 0) text += ":" + std::to_string(position.column);
    return text;
}

}  // namespace

Error::Error(std::string_view message, Hint hint) : std::runtime_error(printable(message)), hint_(hint) {}

InputError::InputError(Position position, std::string_view cause, Hint hint)
    : Error(place(position) + ": " + std::string(cause), hint),
      position_(std::move(position)),
      cause_(printable(cause)) {}

IoError::IoError(std::string_view file, std::string_view action, int error_number)
    : Error(std::string(file) + ": cannot " + std::string(action) + ": " +
            std::generic_category().message(error_number)),
      file_(file),
      code_(error_number, std::generic_category()) {}

}  // namespace grove
