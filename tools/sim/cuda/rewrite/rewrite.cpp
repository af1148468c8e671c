#include "sim/cuda/rewrite/rewrite.hpp"

#include "sim/cuda/rewrite/passes.hpp"

namespace cudasim::rewrite {
namespace {

/// Unrolling means nothing here, and clang would object to some of nvcc's spellings.
void drop_unroll_pragmas(std::string& text) {
    constexpr std::string_view pragma = "#pragma unroll";
    for (std::size_t at = 0; (at = text.find(pragma, at)) != std::string::npos; ++at) {
        const std::size_t before = at == 0 ? none : text.find_last_not_of(" \t", at - 1);
        if (before == none || text[before] == '\n') text.replace(at, 2, "//");
    }
}

/// What every text needs before a C++ compiler can read it.
std::string print_as_cpp(Tokens& tokens) {
    for (Index at = 0; at < tokens.size(); ++at) {
        // As a macro, this would break the system's own __attribute__((__noinline__)).
        if (tokens.is(at, "__noinline__") && !tokens.is(at - 1, "(")) tokens[at].erased = true;
    }
    rewrite_launches(tokens);
    std::string text = tokens.print();
    drop_unroll_pragmas(text);
    return text;
}

}  // namespace

Rewritten rewrite_preprocessed(std::string_view text) {
    Tokens tokens(text);
    const Declarations declarations = find_declarations(tokens);
    Rewritten result{{}, find_unsupported(tokens, declarations)};
    if (!result.unsupported.empty()) return result;
    rewrite_kernels(tokens, declarations);
    rewrite_variables(tokens, declarations);
    annotate_calls(tokens, declarations);
    annotate_by_value(tokens, declarations);
    annotate_sides(tokens, declarations);
    annotate_loops(tokens, declarations);
    rewrite_assembly(tokens, declarations);
    result.text = print_as_cpp(tokens);
    return result;
}

std::string rewrite_least(std::string_view text) {
    Tokens tokens(text);
    rewrite_assembly(tokens, find_declarations(tokens));
    return print_as_cpp(tokens);
}

std::string rewrite_launches_only(std::string_view text) {
    Tokens tokens(text);
    rewrite_launches(tokens);
    return tokens.print();
}

}  // namespace cudasim::rewrite
