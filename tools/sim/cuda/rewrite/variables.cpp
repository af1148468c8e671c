// Each declaration stays where it is, under a hidden name, so the compiler still works out its type
// and its first value. After it comes a reference with the real name.
#include "sim/cuda/rewrite/passes.hpp"

namespace cudasim::rewrite {
namespace {

bool has_word(const Tokens& tokens, const Variables& variables, std::string_view word) {
    return tokens.find(variables.start, variables.declarators[0].name, word) != none;
}

/// In `pattern`, `@` stands for the variable's name and `%` for its hidden name.
void redeclare(Tokens& tokens, const Variables& variables, const Declarator& declarator,
               const std::string& pattern) {
    const std::string name(tokens[declarator.name].text);
    tokens[declarator.name].after += "_declared_";
    for (const char c : " " + pattern) {
        tokens[variables.end].after += c == '@'   ? name
                                       : c == '%' ? name + "_declared_"
                                                  : std::string(1, c);
    }
}

bool in_kernel(const Tokens& tokens, const Declarations& declarations, Index index) {
    for (const Function& function : declarations.functions) {
        if (function.is_kernel && function.body < index && index < tokens[function.body].partner)
            return true;
    }
    return false;
}

/// Whether the rest of the function has nothing that could not use a local variable declared here,
/// or that could jump past it.
bool can_be_local(const Tokens& tokens, const Declarations& declarations, Index index) {
    for (const Function& function : declarations.functions) {
        if (function.body == none || index < function.body || index > tokens[function.body].partner)
            continue;
        for (Index at = function.body; at < tokens[function.body].partner; ++at) {
            const bool starts_lambda =
                tokens.is(at, "[") && !tokens.is_word(at - 1) && !tokens.is_any(at - 1, {"]", ")"});
            if (starts_lambda ||
                tokens.is_any(at, {"case", "goto", "struct", "class", "union", "decltype"}) ||
                (tokens.is(at, "return") && tokens.is(at + 1, "[")))
                return false;
        }
        return true;
    }
    return false;
}

void rewrite_shared(Tokens& tokens, const Declarations& declarations, const Variables& variables) {
    const bool dynamic = has_word(tokens, variables, "extern");
    for (Index at = variables.start; at < variables.end; at = tokens.skip(at)) {
        if (tokens.is_any(at, {"extern", "static", "__shared__"})) tokens[at].erased = true;
        // Every region is well aligned, and a typedef cannot take all that a variable can.
        if (!tokens.is_any(at, {"alignas", "__attribute__"})) continue;
        for (Index part = at; part < tokens.skip(at + 1); ++part) tokens[part].erased = true;
    }
    tokens[variables.start].before += "typedef ";
    const std::string place = std::string("::cudasim::shared_variable<%>(::cudasim::Storage::") +
                              (dynamic ? "DynamicShared" : "Shared") + ", \"@\");";
    for (const Declarator& declarator : variables.declarators) {
        // The compiler puts a hook on each use of a static reference, and none on a local one.
        std::string pattern = can_be_local(tokens, declarations, variables.end)
                                  ? "static %& %placed = " + place + " %& @ = %placed;"
                                  : "static %& @ = " + place;
        if (dynamic && in_device_code(tokens, declarations, variables.end)) {
            pattern += " ::cudasim::name_dynamic_shared(::cudasim::describe<%>(\"@\"));";
        } else if (!dynamic && in_kernel(tokens, declarations, variables.end)) {
            pattern += " (void)&::cudasim::adds_shared<this_kernel_, " +
                       std::to_string(declarator.name) + ", sizeof(%)>;";
        }
        redeclare(tokens, variables, declarator, pattern);
    }
}

void rewrite_device(Tokens& tokens, const Variables& variables) {
    const auto has = [&](std::string_view word) { return has_word(tokens, variables, word); };
    if (has("constexpr")) return;
    const std::string storage = has("__constant__")  ? "Constant"
                                : has("__managed__") ? "Managed"
                                                     : "Device";
    const std::string linkage = has("static") || has("const") ? "static "
                                : has("inline")               ? "inline "
                                                              : "";
    const std::string definition =
        linkage + "decltype(%)& @ = ::cudasim::device_variable(::cudasim::Storage::" + storage +
        ", \"@\", %);";
    for (const Declarator& declarator : variables.declarators) {
        // A const number may be needed as a constant expression, which a reference is not.
        if (has("const") && !has("*") && !declarator.is_array && declarator.is_initialized)
            continue;
        const bool is_elsewhere = has("extern") && !declarator.is_initialized;
        redeclare(tokens, variables, declarator,
                  is_elsewhere ? "extern decltype(%)& @;" : definition);
    }
}

Index find_word(const Tokens& tokens, Index from, Index to, std::string_view word) {
    for (Index at = from; at < std::min(to, tokens.size()); ++at) {
        if (tokens.is(at, word) && !tokens.is_any(at - 1, {".", "->"})) return at;
    }
    return none;
}

/// Whether the word is an argument of a WMMA call or an operand of `asm` that may be read.
bool is_instruction_operand(const Tokens& tokens, Index at) {
    if (tokens[at - 2].kind == Token::Kind::Literal && tokens.is(at - 1, "("))
        return !tokens[at - 2].text.starts_with("\"=");
    while (tokens.is(at - 1, ",")) at -= 2;
    return tokens.is_any(at - 2, {"mma_sync", "store_matrix_sync"});
}

/// Whether the first use of a variable reads it, as `sum += x` does. One that is first assigned or
/// handed on may rightly have no value in some threads, as before a broadcast from one lane.
bool is_read_first(const Tokens& tokens, Index name, Index scope_end) {
    const Index use = find_word(tokens, name + 1, scope_end, tokens[name].text);
    if (use == none || tokens.is(use - 1, "&") || tokens.is(use + 1, ".")) return false;
    if (tokens.is_any(use - 1, {"(", ","}) && tokens.is_any(use + 1, {")", ","}))
        return is_instruction_operand(tokens, use);
    if (!tokens.is(use + 1, "=") || tokens.is(use + 2, "=")) return true;
    return find_word(tokens, use + 1, tokens.find(use, scope_end, ";"), tokens[name].text) != none;
}

void rewrite_local(Tokens& tokens, const Variables& variables, Index scope_end) {
    for (const Declarator& declarator : variables.declarators) {
        const Index name = declarator.name;
        const bool is_number = !declarator.is_initialized && tokens.is_any(name + 1, {",", ";"}) &&
                               !tokens.is(name - 1, "*") && is_read_first(tokens, name, scope_end);
        // A state of cuRAND is used only by its address, and is often left without a seed.
        const bool is_state =
            tokens[name - 1].text.starts_with("curandState") && !declarator.is_initialized;
        // CUB's storage is often declared without __shared__.
        const bool is_storage = tokens.is(name - 1, "TempStorage") && !declarator.is_initialized;
        if (!declarator.is_array && !is_number && !is_state && !is_storage) continue;
        if (find_word(tokens, name + 1, variables.end, tokens[name].text) != none) continue;
        redeclare(tokens, variables, declarator,
                  std::string("::cudasim::Local<decltype(%)> %local(%, \"@\", ") +
                      (declarator.is_initialized ? "true" : "false") +
                      "); auto& @ = %local.value();");
    }
}

/// Whether the statement starts with a type and then a name, which no expression does.
bool is_plain_declaration(const Tokens& tokens, const Variables& variables) {
    if (variables.declarators.empty() || !tokens.is_word(variables.start)) return false;
    const Index name = variables.declarators[0].name;
    if (name == variables.start || tokens.is(name, "auto") || tokens.is_any(name - 1, {"::", "&"}))
        return false;
    for (Index at = variables.start; at < name; ++at) {
        if (tokens.is_any(at,
                          {"return", "delete",     "else",       "do",          "goto",   "throw",
                           "new",    "using",      "typedef",    "struct",      "class",  "union",
                           "enum",   "extern",     "constexpr",  "register",    "sizeof", "case",
                           "(",      "__shared__", "__device__", "__constant__"}) &&
            !(tokens.is(at, "(") &&
              tokens.is_any(at - 1, {"alignas", "__attribute__", "(", "aligned"}))) {
            return false;
        }
    }
    return true;
}

/// `jumps` says that a jump may pass a declaration, which C++ forbids once it has a constructor.
void rewrite_block(Tokens& tokens, Index open, bool jumps, int depth) {
    constexpr int deepest = 200;
    const Index end = tokens[open].partner;
    if (end == none || depth > deepest) return;
    const bool has_cases = tokens.find(open + 1, end, "case") != none;
    for (Index at = open + 1; at < end; at = tokens.skip(at)) {
        if (tokens.is(at, "{") && tokens.is_any(at - 1, {")", "else", "do", ";", "{", "}", ":"})) {
            rewrite_block(tokens, at, jumps, depth + 1);
        }
        if (!tokens.is_any(at - 1, {";", "{", "}"})) continue;
        if (tokens.is_any(at, {"struct", "class", "union"})) at = tokens.find(at, end, ";");
        if (at == none) return;
        const Variables variables = read_variables(tokens, at);
        if (variables.end >= end || !is_plain_declaration(tokens, variables)) continue;
        const bool is_const = has_word(tokens, variables, "const");
        if (has_word(tokens, variables, "static")) {
            if (!is_const || has_word(tokens, variables, "*")) rewrite_device(tokens, variables);
        } else if (!jumps && !has_cases) {
            rewrite_local(tokens, variables, end);
        }
    }
}

}  // namespace

void rewrite_shared_variables(Tokens& tokens, const Declarations& declarations) {
    for (const Variables& variables : declarations.variables) {
        if (has_word(tokens, variables, "__shared__"))
            rewrite_shared(tokens, declarations, variables);
    }
}

void rewrite_variables(Tokens& tokens, const Declarations& declarations) {
    rewrite_shared_variables(tokens, declarations);
    for (const Variables& variables : declarations.variables) {
        if (!has_word(tokens, variables, "__shared__")) rewrite_device(tokens, variables);
    }
    for (const Function& function : declarations.functions) {
        if (function.body == none || in_device_code(tokens, declarations, function.body)) continue;
        if (tokens.find(function.start, function.body, "constexpr") != none) continue;
        const Index end = tokens[function.body].partner;
        rewrite_block(tokens, function.body, find_word(tokens, function.body, end, "goto") != none,
                      0);
    }
}

}  // namespace cudasim::rewrite
