#include "sim/cuda/driver/folded_uses.hpp"

#include <algorithm>

#include "sim/cuda/driver/library_names.hpp"

namespace cudasim::driver {
namespace {

using rewrite::Function;
using rewrite::Tokens;

/// Whether the token before a name is a type, so that the name is being declared.
bool follows_type(const Tokens& tokens, Index name) {
    return tokens.is_word(name - 1) && !tokens.is_any(name - 1, {"return", "else", "case", "do"});
}

/// Whether the name at `use` means a constexpr function of the host, and can mean nothing else.
bool is_own_constexpr(const Source& source, Index use) {
    const Tokens& tokens = source.tokens;
    const std::string_view name = tokens[use].text;
    const auto is_named = [&](const Function& function) { return tokens.is(function.name, name); };
    const auto is_constexpr = [&](const Function& function) {
        return is_named(function) &&
               tokens.find(function.start, function.name, "constexpr") != none;
    };
    const auto& host = source.outline.host_functions;
    const auto& device = source.declarations.functions;
    if (std::none_of(host.begin(), host.end(), is_constexpr) ||
        std::any_of(device.begin(), device.end(), is_named) || exists_on_device(name) ||
        name == "min" || name == "max" || name == "operator") {
        return false;
    }
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is(at, name)) continue;
        if (!source.is_called(at) || (source.is_device_code(at) && follows_type(tokens, at)))
            return false;
    }
    return true;
}

/// The name of the host's constexpr function that is called at this word, or nothing.
std::string constexpr_call(const Source& source, Index at) {
    const Tokens& tokens = source.tokens;
    const std::string word(tokens[at].text);
    if (tokens.is(at - 4, "cuda") && tokens.is(at - 3, "::"))
        return {};  // cuda::std is for both sides.
    if (word == "numeric_limits" && tokens.is(at + 1, "<") && tokens.is(at - 2, "std")) {
        const Index close = tokens.closing_angle(at + 1);
        if (close != none && tokens.is(close + 1, "::") && tokens.is(close + 3, "("))
            return "std::numeric_limits::" + std::string(tokens[close + 2].text);
    }
    if (!source.is_called(at)) return {};
    if (tokens.is(at - 1, "::") && tokens.is(at - 2, "std"))
        return tokens.is_any(at, {"min", "max", "clamp"}) ? "std::" + word : "";
    return is_own_constexpr(source, at) ? word : "";
}

/// Whether the statement that holds the token may need a constant, for which nvcc does read the
/// elements of a constexpr array.
bool may_need_constant(const Tokens& tokens, Index at) {
    for (; !tokens.is_any(at, {";", "{", "}"}) && at != none; --at) {
        if (tokens.is_any(at, {"const", "constexpr", "static_assert", "case", "using", "<"}) ||
            (tokens.is(at + 1, "[") && tokens.is_word(at) && follows_type(tokens, at))) {
            return true;
        }
    }
    return tokens.is(at, "{") && tokens.is(at - 1, "=");
}

/// Whether the name at `use` means an array of the host, and can mean nothing else.
bool is_host_array(const Source& source, Index use) {
    const Tokens& tokens = source.tokens;
    Index declared = none;
    for (const rewrite::Variables& variables : source.outline.host_variables) {
        for (const rewrite::Declarator& declarator : variables.declarators) {
            if (!declarator.is_array || !tokens.is(declarator.name, tokens[use].text)) continue;
            const bool is_constexpr =
                tokens.find(variables.start, declarator.name, "constexpr") != none;
            if (!is_constexpr || !may_need_constant(tokens, use)) declared = declarator.name;
        }
    }
    if (declared == none) return false;
    for (Index at = 0; at < tokens.size(); ++at) {
        if (at == declared || !tokens.is(at, tokens[use].text)) continue;
        if (!tokens.is(at + 1, "[") || follows_type(tokens, at)) return false;
    }
    return true;
}

}  // namespace

std::vector<Objection> check_folded_uses(const Source& source, Index body, bool relaxed_constexpr) {
    const Tokens& tokens = source.tokens;
    std::vector<Objection> found;
    for (Index at = body; at < tokens[body].partner; ++at) {
        if (!tokens.is_word(at) || tokens.is_any(at - 1, {".", "->"})) continue;
        // Only the compiler knows which branch is discarded.
        if (tokens.is(at, "constexpr") && tokens.is(at - 1, "if")) break;
        if (tokens.is_any(at, {"sizeof", "decltype", "alignof", "noexcept"})) {
            at = tokens.skip(at + 1) - 1;
        } else if (tokens.is(at + 1, "[")) {
            if (!is_host_array(source, at)) continue;
            found.push_back({at, host_variable_message(std::string(tokens[at].text), true),
                             findings::Kind::WrongSpace});
        } else if (const std::string name = relaxed_constexpr ? "" : constexpr_call(source, at);
                   !name.empty()) {
            found.push_back({at, host_function_message(name, true), findings::Kind::WrongSpace});
        }
    }
    return found;
}

}  // namespace cudasim::driver
