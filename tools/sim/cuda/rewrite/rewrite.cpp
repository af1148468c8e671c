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

/// CUB's classes have members such as `typedef WarpScan<T> WarpScan`. g++ allows that only if the
/// template's name is qualified.
void qualify_shadowed_templates(Tokens& tokens) {
    for (Index at = 0; at < tokens.size(); ++at) {
        const bool is_alias = tokens.is(at - 1, "=") && tokens.is(at - 3, "using");
        if (!tokens.is(at + 1, "<") || !(is_alias || tokens.is(at - 1, "typedef"))) continue;
        const Index name = is_alias ? at - 2 : tokens.find(at, none, ";") - 1;
        if (tokens.is(name, tokens[at].text) && tokens[at].file.find("/cub/") != none)
            tokens[at].before += "cub::";
    }
}

/// Blocks of CUB 1 signal to each other with loads and stores that pass the first cache by. The race
/// check takes only volatile ones for signals.
void make_signals_volatile(Tokens& tokens) {
    for (Index at = 0; at < tokens.size(); ++at) {
        if (tokens.is(at, "\"cg\"") &&
            (tokens[at - 1].text.ends_with("ld.\"") || tokens[at - 1].text.ends_with("st.\"")))
            tokens.replace(at, "\"volatile\"");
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

std::string rewrite_libraries(std::string_view text) {
    Tokens tokens(text, Tokens::Of::SystemHeaders);
    const Declarations declarations = find_declarations(tokens);
    rewrite_kernels(tokens, declarations);
    rewrite_shared_variables(tokens, declarations);
    rewrite_assembly(tokens, declarations);
    make_signals_volatile(tokens);
    drop_casts_of_kernels(tokens);
    qualify_shadowed_templates(tokens);
    return print_as_cpp(tokens);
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
