// nvcc refuses a call from device code to a host function, and the reverse. A C++ compiler sees
// nothing wrong, so each function is made to check which side it runs on.
#include "sim/cuda/rewrite/passes.hpp"

namespace cudasim::rewrite {
namespace {

/// The name of the function whose body opens at `brace`, if it is an ordinary one that returns
/// something or void. Constructors are left out: device variables are first built on the host.
Index plain_function_name(const Tokens& tokens, Index brace) {
    Index at = brace - 1;
    while (tokens.is_any(at, {"const", "noexcept", "override"})) --at;
    if (!tokens.is(at, ")") || tokens[at].partner == none) return none;
    const Index name = tokens[at].partner - 1;
    const bool has_result = tokens.is_any(name - 1, {"*", "&", ">"}) ||
                            (tokens.is_word(name - 1) &&
                             !tokens.is_any(name - 1, {"__device__", "__host__", "inline",
                                                       "explicit", "operator", "requires"}));
    const bool is_name =
        tokens.is_word(name) &&
        !tokens.is_any(name, {"__attribute__", "decltype", "noexcept", "requires", "alignas", "if",
                              "for", "while", "switch", "catch", "constexpr"});
    return is_name && has_result && !tokens.is(name - 2, "template") ? name : none;
}

bool is_declared_with(const Tokens& tokens, Index name, std::string_view word) {
    for (Index at = name; at < tokens.size() && !tokens.is_any(at, {";", "{", "}"}); --at) {
        if (tokens.is(at, word)) return true;
    }
    return false;
}

/// An earlier declaration may carry the qualifier that the definition lacks.
bool has_device_declaration(const Tokens& tokens, const Declarations& declarations, Index name) {
    for (const Function& function : declarations.functions) {
        if (function.body == none && tokens.is(function.name, tokens[name].text)) return true;
    }
    return false;
}

void mark_host_library(Tokens& tokens, Index body) {
    for (Index at = body; at < tokens[body].partner; ++at) {
        const bool is_stream =
            tokens.is_any(at, {"cout", "cerr"}) && tokens.is(at + 1, "<") && tokens.is(at + 2, "<");
        const bool is_rand =
            tokens.is(at, "rand") && tokens.is(at + 1, "(") && tokens.is(at + 2, ")");
        const Index begin = tokens.is(at - 1, "::") && tokens.is(at - 2, "std") ? at - 2 : at;
        if (!(is_stream || is_rand) || tokens.is_any(begin - 1, {".", "->", "::"})) continue;
        tokens[begin].before +=
            "(::cudasim::only_on_host(\"" + tokens.spelled(begin, at + 1) + "\", false), ";
        tokens[is_rand ? at + 2 : at].after += ")";
    }
}

}  // namespace

void annotate_sides(Tokens& tokens, const Declarations& declarations) {
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is(at, "{") || tokens[at].partner == none) continue;
        const bool on_device = in_device_code(tokens, declarations, at + 1);
        const Index name = plain_function_name(tokens, at);
        if (on_device) mark_host_library(tokens, at);
        if (name == none && !on_device && !tokens.is_any(at - 1, {")", "]", "const"})) continue;
        const auto has = [&](std::string_view word) {
            return is_declared_with(tokens, name, word);
        };
        if (name != none && !has("constexpr") && !has("consteval") && !has("__global__") &&
            !(has("__device__") && has("__host__")) &&
            !has_device_declaration(tokens, declarations, name)) {
            const std::string quoted = "(\"" + std::string(tokens[name].text) + "\"";
            tokens[at].after += has("__device__")
                                    ? " ::cudasim::only_on_device" + quoted + ");"
                                    : " ::cudasim::only_on_host" + quoted + ", true);";
        }
        at = tokens[at].partner;
    }
}

}  // namespace cudasim::rewrite
