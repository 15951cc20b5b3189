#include "console/record.hpp"

#include <cstring>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

namespace grove::cli {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Record::Value& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
}

std::optional<std::string> text_of(const Record::Value& value) {
    if (std::holds_alternative<std::nullptr_t>(value)) return std::nullopt;
    if (const auto* number = std::get_if<Int>(&value))
        return std::to_string(*number);  // most are, and JSON is slow
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? printable(*text) : json_of(value).dump();
}

// A spreadsheet would take =1+1 for a formula and 1-2 for a date.
// After ./ the name is text, and still names the file.
std::string file_cell(const std::string& name) {
    const bool is_text =
        name.starts_with('/') || name.starts_with("./") || name.starts_with("../") ||
        (std::isalpha(static_cast<unsigned char>(name.front())) != 0 && name.ends_with(".txt"));
    std::ostringstream cell;
    cell << std::quoted(is_text ? name : "./" + name, '"', '"');
    return cell.str();
}

}  // namespace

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
    Json object;
    for (const auto& [key, value] : fields_) object[key] = json_of(value);
    return object.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

Record::Row Record::table_row(std::size_t name_width) const {
    constexpr std::size_t kNumberWidth = 7;
    Row row;
    for (const auto& [key, value] : fields_) {
        const bool first = row.header.empty();
        const std::size_t width = std::max(std::strlen(key), first ? name_width : kNumberWidth);
        const auto add_to = [&](std::string& line, const std::string& text) {
            const std::string padding(width - std::min(width, text.size()), ' ');
            line += first ? text + padding : "  " + padding + text;
        };
        add_to(row.header, key);
        add_to(row.cells, text_of(value).value_or("-"));
    }
    return {row.header + "\n", row.cells + "\n"};
}

Record::Row Record::csv_row() const {
    Row row;
    for (const auto& [key, value] : fields_) {
        const char* comma = row.header.empty() ? "" : ",";
        const std::string text = text_of(value).value_or("");
        row.header.append(comma).append(key);
        row.cells.append(comma).append(std::string_view(key) == "file" ? file_cell(text) : text);
    }
    return {row.header + "\n", row.cells + "\n"};
}

}  // namespace grove::cli
