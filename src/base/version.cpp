#include "grove/options.hpp"

std::string_view grove::version() { return GROVE_VERSION; }
