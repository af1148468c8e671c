#include "sim/opencl/compiler/ir.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "support/strings.hpp"

namespace clsim::ir {
namespace {

/// Where the bracket or the quote at `open` is closed. For any other character, `open` itself.
std::size_t end_of_group(Text text, std::size_t open) {
    if (text[open] == '"') return std::min(text.find('"', open + 1), text.size());
    if (Text("([{<").find(text[open]) == Text::npos) return open;
    std::size_t at = open + 1;
    while (at < text.size() && Text(")]}>").find(text[at]) == Text::npos)
        at = end_of_group(text, at) + 1;
    return at;
}

Text take_bracketed(Text& text) {
    const Text inside = bracketed(text, 0);
    text.remove_prefix(inside.size() + 2);
    return inside;
}

/// Removes what only the SPIR target knows. Images, samplers and events become plain pointers.
std::string without_spir(Text text) {
    std::string plain;
    while (!text.empty()) {
        if (text.starts_with("target(")) {
            text.remove_prefix(end_of_group(text, 6) + 1);
            plain += "ptr";
        } else if (text.starts_with("!DIExpression(DW_OP_constu")) {
            text.remove_prefix(text.find(')'));
            plain += "!DIExpression(";
        } else if (!take(text, "spir_func ")) {
            const std::size_t length = text[0] == '"'
                                           ? end_of_group(text, 0) + 1
                                           : std::max<std::size_t>(text.find_first_of("\"st!"), 1);
            plain += text.substr(0, length);
            text.remove_prefix(std::min(length, text.size()));
        }
    }
    return plain;
}

}  // namespace

std::vector<Text> split_list(Text text) {
    std::vector<Text> pieces;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); at = end_of_group(text, at) + 1) {
        if (text[at] != ',') continue;
        pieces.push_back(support::trim(text.substr(start, at - start)));
        start = at + 1;
    }
    if (!support::trim(text).empty()) pieces.push_back(support::trim(text.substr(start)));
    return pieces;
}

Text bracketed(Text text, std::size_t open) {
    return text.substr(open + 1, end_of_group(text, open) - open - 1);
}

std::size_t rounded_up(std::size_t size, std::size_t step) {
    return (size + step - 1) / step * step;
}

bool take(Text& text, Text prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

long number_in(Text text) {
    long number = -1;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

Text name_in(Text text) {
    if (text.size() > 1 && text[1] == '"') return text.substr(0, end_of_group(text, 1) + 1);
    return text.substr(0, text.find_first_of(" ,()[]{}>"));
}

Text field(Text node, Text name) {
    if (node.find('(') == Text::npos) return {};
    for (Text item : split_list(bracketed(node, node.find('(')))) {
        if (take(item, name) && take(item, ": "))
            return item.starts_with('"') ? bracketed(item, 0) : item;
    }
    return {};
}

Unit::Unit(Text text) : text_(without_spir(text)) {
    bool in_function = false;
    for (Text rest = text_; !rest.empty();) {
        const std::size_t end = std::min(rest.find('\n'), rest.size() - 1) + 1;
        const Text line = support::trim(rest.substr(0, end));
        rest.remove_prefix(end);
        if (line.empty() || line.starts_with(';') || line.starts_with("target ") ||
            line.starts_with("source_filename "))
            continue;
        if (in_function) {
            in_function = line != "}";
            if (in_function) functions.back().body.push_back(line);
        } else if (line.starts_with("define ")) {
            const Text name = name_in(line.substr(line.find('@')));
            const Text parameters = bracketed(line, line.find('@') + name.size());
            functions.push_back(
                {name, line, support::contains(line, " spir_kernel "), split_list(parameters), {}});
            in_function = true;
        } else {
            (line.starts_with('@')   ? globals
             : line.starts_with('%') ? named_types
                                     : other_lines)
                .push_back(line);
            const Text name = name_in(line);
            Text definition = line.substr(name.size());
            if (take(definition, " = type ") || take(definition, " = "))
                definitions_[name] = definition;
        }
    }
}

Type Unit::take_type(Text& text) const {
    Type type;
    if (text.starts_with('%')) {
        Text definition = node(name_in(text));
        text.remove_prefix(name_in(text).size());
        return take_type(definition);
    }
    if (text.starts_with('{') || text.starts_with("<{")) {
        const bool is_packed = text.starts_with('<');
        const Text members = take_bracketed(text);
        type.kind = Type::Struct;
        for (Text member : split_list(is_packed ? bracketed(members, 0) : members)) {
            const Type& part = type.parts.emplace_back(take_type(member));
            if (!is_packed) type.alignment = std::max(type.alignment, part.alignment);
            type.size = rounded_up(type.size, is_packed ? 1 : part.alignment) + part.size;
        }
        type.size = rounded_up(type.size, type.alignment);
    } else if (text.starts_with('<') || text.starts_with('[')) {
        type.kind = text.starts_with('<') ? Type::Vector : Type::Array;
        Text inside = take_bracketed(text);
        type.count = number_in(inside);
        inside.remove_prefix(inside.find(" x ") + 3);
        const Type& element = type.parts.emplace_back(take_type(inside));
        type.size =
            (type.kind == Type::Vector ? std::bit_ceil(type.count) : type.count) * element.size;
        type.alignment = type.kind == Type::Vector ? type.size : element.alignment;
    } else if (take(text, "ptr")) {
        type = {Type::Pointer, 8, 8};
        if (take(text, " addrspace"))
            type.space = static_cast<int>(number_in(take_bracketed(text)));
    } else {
        const Text word = name_in(text);
        text.remove_prefix(word.size());
        type.kind = word == "void" || word == "opaque" ? Type::Void
                    : word.starts_with('i')            ? Type::Integer
                                                       : Type::Float;
        if (type.kind == Type::Void) return type;
        type.size = type.kind == Type::Integer ? (number_in(word.substr(1)) + 7) / 8
                    : word == "half"           ? 2
                    : word == "float"          ? 4
                                               : 8;
        type.alignment = type.size;
    }
    return type;
}

Operand Unit::operand(Text text) const {
    constexpr Text kAttributes =
        " align byval captures dead_on_return dead_on_unwind dereferenceable noalias nocapture "
        "nofree "
        "nofpclass nonnull noundef range readonly signext sret writable writeonly zeroext ";
    Operand operand{{}, text, {}};
    operand.type = take_type(text);
    operand.type_text.remove_suffix(text.size());
    while (take(text, " ")) {
        const Text word = name_in(text);
        if (word.empty() || !support::contains(kAttributes, " " + std::string(word) + " ")) break;
        text.remove_prefix(word.size());
        if (word == "byval") operand.by_value = bracketed(text, 0);
        if (text.starts_with('(')) take_bracketed(text);
        if (word == "align") text.remove_prefix(std::min(text.find(' ', 1), text.size()));
    }
    operand.value = text;
    return operand;
}

Text Unit::node(Text name) const {
    const auto found = definitions_.find(name);
    return found == definitions_.end() ? Text() : found->second;
}

Text Unit::node_after(Text line, Text key) const {
    const std::size_t at = line.find(std::string(key) + " !");
    return at == Text::npos ? Text() : node(name_in(line.substr(at + key.size() + 1)));
}

std::vector<std::string> Unit::items(Text node) const {
    std::vector<std::string> items;
    for (Text item : split_list(node.starts_with("!{") ? bracketed(node, 1) : Text())) {
        take(item, "i32 ");
        items.emplace_back(item.starts_with("!\"") ? bracketed(item, 1) : item);
    }
    return items;
}

}  // namespace clsim::ir
