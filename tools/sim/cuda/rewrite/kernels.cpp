#include "sim/cuda/rewrite/passes.hpp"

namespace cudasim::rewrite {
namespace {

/// `none` for a parameter with no name, and for a pack.
Index parameter_name(const Tokens& tokens, Span parameter) {
    Index end = std::min(parameter.end, tokens.find(parameter.begin, parameter.end, "="));
    while (tokens.is(end - 1, "]") && tokens[end - 1].partner != none) {
        end = tokens[end - 1].partner;
    }
    const Index name = end - 1;
    bool has_type = false;
    for (Index at = parameter.begin; at < name; ++at) {
        has_type |= !tokens.is_any(
            at, {"const", "volatile", "struct", "enum", "typename", "__grid_constant__"});
    }
    const bool is_keyword =
        tokens.is_any(name, {"int", "long", "short", "char", "double", "unsigned", "const",
                             "__restrict__", "__restrict"});
    const bool named = has_type && tokens.is_word(name) && !is_keyword;
    return named && !tokens.is_any(name - 1, {"::", "."}) ? name : none;
}

std::string most_threads(const Tokens& tokens, const Function& kernel) {
    const Index bounds = tokens.find(kernel.start, kernel.body, "__launch_bounds__");
    if (bounds == none) return "0";
    const std::vector<Span> arguments = split_list(tokens, bounds + 1, true);
    return arguments.empty() ? "0" : tokens.spelled(arguments[0].begin, arguments[0].end);
}

bool opens_lambda(const Tokens& tokens, Index at) {
    if (!tokens.is(at, "{")) return false;
    if (tokens.is(--at, "mutable")) --at;
    if (tokens.is(at, ")") && tokens[at].partner != none) at = tokens[at].partner - 1;
    return tokens.is(at, "]");
}

void mark_returns(Tokens& tokens, Index body) {
    const Index end = tokens[body].partner;
    for (Index at = body + 1; at < end; ++at) {
        if (opens_lambda(tokens, at)) at = tokens.skip(at) - 1;
        if (tokens.is(at, "return") && tokens.is(at + 1, ";") && at + 2 != end) {
            tokens[at].after += " ::cudasim::note_return()";
        }
    }
}

/// The body becomes a lambda. g++ gives each use of a captured variable the line of its first use,
/// so the body gets variables of its own with the parameters' names.
void rewrite_kernel(Tokens& tokens, const Function& kernel) {
    // A library's kernel is named at its launch, after the function that the program called.
    const std::string name_shown(tokens.of == Tokens::Of::Program ? tokens[kernel.name].text : "");
    const std::string quoted_name = "\"" + name_shown + "\"";
    std::string prologue = " struct this_kernel_;";
    std::string captures = "=";
    std::string aliases;
    std::string own_variables;
    for (const Span parameter : split_list(tokens, kernel.parameters, true)) {
        const Index at = parameter_name(tokens, parameter);
        if (at == none) continue;
        const std::string name(tokens[at].text);
        if (tokens.is(at - 1, "&")) {
            captures += ", &" + name;
        } else {
            prologue.append(" ::cudasim::parameter(").append(name).append(", \"");
            prologue.append(name).append("\", 0);");
        }
        const std::string alias = "cudasim_parameter_" + name;
        aliases.append(" auto& ").append(alias).append(" = ").append(name).append(";");
        own_variables.append(" decltype(::cudasim::Own<decltype(").append(name);
        own_variables.append(")>::variable) ").append(name).append(" = ").append(alias).append(";");
    }
    tokens[kernel.body].after += prologue + " ::cudasim::launch<this_kernel_>(" + quoted_name +
                                 ", " + most_threads(tokens, kernel) + ", [" + captures +
                                 "]() mutable -> void {" + aliases + " {" + own_variables;
    const Index end = tokens[kernel.body].partner;
    tokens[end].after += " }); }";
    for (Index at = kernel.body; at < end; ++at) {
        if (tokens.is_any(at, {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"})) {
            tokens.replace(at, quoted_name);
        }
    }
    mark_returns(tokens, kernel.body);
}

}  // namespace

void rewrite_kernels(Tokens& tokens, const Declarations& declarations) {
    for (const Function& function : declarations.functions) {
        const bool is_defined = function.body != none && function.parameters != none;
        if (function.is_kernel && is_defined) rewrite_kernel(tokens, function);
    }
}

}  // namespace cudasim::rewrite
