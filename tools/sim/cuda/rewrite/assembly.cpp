//     asm volatile("add.s32 %0, %1, 1;" : "=r"(a) : "r"(b) : "memory");
//
// becomes
//
//     cudasim::ptx::run("add.s32 %0, %1, 1;", {output<'=', 'r'>(a), input<'r'>(b)});
#include <algorithm>
#include <utility>

#include "sim/cuda/rewrite/passes.hpp"

namespace cudasim::rewrite {
namespace {

std::string operand_maker(const std::string& constraint) {
    const std::string letter = {'\'', constraint.back(), '\''};
    if (constraint[0] != '=' && constraint[0] != '+')
        return "::cudasim::ptx::input<" + letter + ">";
    return std::string("::cudasim::ptx::output<'") + constraint[0] + "', " + letter + ">";
}

void rewrite_operands(Tokens& tokens, Index open) {
    const Index close = tokens[open].partner;
    std::size_t colons = 0;
    std::string constraint;
    for (Index at = open + 1; at < close; at = tokens.skip(at)) {
        if (tokens.is_any(at, {":", "::"})) {
            tokens.replace(at, colons == 0 ? ", {" : "");
            colons += tokens[at].text.size();
        } else if (colons > 2 || tokens.is(at, ",")) {
            tokens[at].erased = true;
        } else if (colons > 0 && tokens[at].kind == Token::Kind::Literal) {
            tokens[at].erased = true;
            std::ranges::remove_copy(tokens[at].text, std::back_inserter(constraint), '"');
        } else if (!constraint.empty() && tokens.is(at, "(")) {
            tokens[at].before.insert(0, operand_maker(std::exchange(constraint, "")));
            tokens[tokens[at].partner].after += ",";
        }
    }
    tokens[close].before += colons == 0 ? ", {}" : "}";
}

}  // namespace

void rewrite_assembly(Tokens& tokens, const Declarations& declarations) {
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is_any(at, {"asm", "__asm__", "__asm"})) continue;
        const Index open = tokens.is_word(at + 1) ? at + 2 : at + 1;
        if (!tokens.is(open, "(") || tokens[open].partner == none ||
            !in_device_code(tokens, declarations, at))
            continue;
        // An empty one, `asm volatile("" ::: "memory")`, only holds the compiler back.
        if (tokens.is(open + 1, "\"\"") && tokens.is_any(open + 2, {")", "::"})) continue;
        if (open != at + 1) tokens[at + 1].erased = true;
        tokens.replace(at, "::cudasim::ptx::run");
        rewrite_operands(tokens, open);
    }
}

}  // namespace cudasim::rewrite
