// g++ instruments no read of a struct that is an argument, as in `length(points[i])` or
// `a[i] + b[i]` with an overloaded operator. Those reads are wrapped in cudasim::by_value.
#include "sim/cuda/rewrite/passes.hpp"

namespace cudasim::rewrite {
namespace {

/// Whether the function is known, and every overload of it copies that argument.
bool takes_by_value(const Tokens& tokens, const Declarations& declarations, const std::string& name,
                    std::size_t position) {
    bool known = false;
    for (const Function& function : declarations.functions) {
        if (function.name == none || function.parameters == none) continue;
        std::string spelled;
        for (Index at = function.name; at < function.parameters; ++at) spelled += tokens[at].text;
        if (spelled != name) continue;
        const std::vector<Span> parameters = split_list(tokens, function.parameters, true);
        // An operator that is a member has no parameter for its left side.
        const bool is_member = tokens.is(function.name, "operator") && parameters.size() == 1;
        if (is_member && position == 0) continue;
        const std::size_t index = is_member ? 0 : position;
        if (index >= parameters.size()) continue;
        if (tokens.find(parameters[index].begin, parameters[index].end, "&") != none) return false;
        known = true;
    }
    return known;
}

/// The end of `name[i][j]` or `name.member[i]` that starts at `at`, or `none` if it is not one.
Index element_end(const Tokens& tokens, Index at) {
    if (!tokens.is_word(at) || tokens.is_any(at - 1, {".", "->", "::"})) return none;
    bool indexed = false;
    for (++at;;) {
        if (tokens.is(at, "[") && tokens[at].partner != none) {
            indexed = true;
            at = tokens.skip(at);
        } else if (tokens.is_any(at, {".", "->"}) && tokens.is_word(at + 1)) {
            indexed = false;  // A member may be a bit-field, which no reference can hold.
            at += 2;
        } else {
            return indexed && !tokens.is(at, "(") ? at : none;
        }
    }
}

/// Whether the tokens are `*place` or `place[i]`, where the place may have casts but no arithmetic.
bool is_pointee(const Tokens& tokens, Index begin, Index end) {
    const bool starred = tokens.is(begin, "*");
    if (!starred && !tokens.is(end - 1, "]")) return false;
    Index at = starred ? begin + 1 : begin;
    while (at < end) {
        if (tokens.is_word(at) && tokens.is_word(at + 1)) return false;  // `float row[4]` declares.
        if (tokens.is(at, "<") && tokens[at - 1].text.ends_with("_cast")) {
            at = tokens.closing_angle(at);
            if (at == none) return false;
        } else if (!tokens.is_word(at) && !tokens.is_any(at, {"(", "[", "&", ".", "->", "::"})) {
            return false;
        }
        at = tokens.skip(at);
    }
    return at == end;
}

void wrap(Tokens& tokens, Index begin, Index end) {
    tokens[begin].before += "::cudasim::by_value(";
    tokens[end - 1].after += ")";
}

bool is_arithmetic(const Tokens& tokens, Index at) {
    return tokens.is_any(at, {"+", "-", "*", "/"}) && !tokens.is(at + 1, tokens[at].text) &&
           !tokens.is(at - 1, tokens[at].text);
}

bool is_copied_operand(const Tokens& tokens, const Declarations& declarations, Index begin,
                       Index end) {
    const auto copies = [&](Index sign, const char* suffix, std::size_t position) {
        return is_arithmetic(tokens, sign) &&
               takes_by_value(tokens, declarations,
                              "operator" + std::string(tokens[sign].text) + suffix, position);
    };
    if (tokens.is(begin - 1, "=") && tokens.is(end, ";")) return copies(begin - 2, "=", 1);
    if (tokens.is(begin - 1, "&") || tokens.is(end + 1, "=")) return false;
    // `float* rows[4]` is a declaration, not a product.
    const bool may_declare = tokens.is(begin - 1, "*") && !tokens.is_any(begin - 2, {")", "]"}) &&
                             !tokens.is_any(begin - 3, {"=", "+", "-", "return"});
    return copies(end, "", 0) || (!may_declare && copies(begin - 1, "", 1));
}

void wrap_arguments(Tokens& tokens, const Declarations& declarations, Index call) {
    const std::vector<Span> arguments = split_list(tokens, call + 1, false);
    for (std::size_t position = 0; position < arguments.size(); ++position) {
        const auto [begin, end] = arguments[position];
        if (is_pointee(tokens, begin, end) &&
            takes_by_value(tokens, declarations, std::string(tokens[call].text), position)) {
            wrap(tokens, begin, end);
        }
    }
}

}  // namespace

void annotate_by_value(Tokens& tokens, const Declarations& declarations) {
    for (const Function& function : declarations.functions) {
        if (function.body == none || in_device_code(tokens, declarations, function.body)) continue;
        for (Index at = function.body; at < tokens[function.body].partner; ++at) {
            if (!tokens.is_word(at)) continue;
            if (tokens.is(at + 1, "(")) wrap_arguments(tokens, declarations, at);
            const Index end = element_end(tokens, at);
            if (end != none && is_copied_operand(tokens, declarations, at, end)) {
                wrap(tokens, at, end);
            }
        }
    }
}

}  // namespace cudasim::rewrite
