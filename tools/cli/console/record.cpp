#include "console/record.hpp"

#include <nlohmann/json.hpp>

namespace grove::cli {

Record& Record::add(const char* key, const Value& value) {
    fields_.emplace_back(key, value);
    return *this;
}

Record& Record::add_box(const Grove& grove) {
    const Box box = grove.bounds();
    return add("left", box.left)
        .add("top", box.top)
        .add("width", box.width())
        .add("height", box.height())
        .add("empty", grove.empty_tiles());
}

// Plain ASCII whatever bytes a file's name holds, so it is valid JSON and safe on a terminal.
std::string Record::json() const {
    using Json = nlohmann::ordered_json;
    Json object;
    for (const auto& [key, value] : fields_)
        object[key] = std::visit([](const auto& held) { return Json(held); }, value);
    return object.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace grove::cli
