// Threads that reach the same barrier in different turns of a loop have not reached the same
// barrier. So a loop that holds one counts its turns.
#include "sim/cuda/rewrite/passes.hpp"

namespace cudasim::rewrite {
namespace {

bool holds_barrier(const Tokens& tokens, Index body) {
    for (Index at = body; at < tokens[body].partner; ++at) {
        if (tokens.is_any(at, {"case", "goto"})) return false;
    }
    for (Index at = body; at < tokens[body].partner; ++at) {
        if (tokens.is(at, "__syncthreads")) return true;
    }
    return false;
}

}  // namespace

void annotate_loops(Tokens& tokens, const Declarations& declarations) {
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is_any(at, {"for", "while"}) || !tokens.is(at + 1, "(")) continue;
        const Index body = tokens.skip(at + 1);
        if (!tokens.is(body, "{") || tokens[body].partner == none || tokens.is(at - 1, "]"))
            continue;
        if (tokens[at].space.find("#pragma clang") != none ||
            tokens[at].space.find("#pragma GCC") != none)
            continue;
        if (!in_device_code(tokens, declarations, at) || !holds_barrier(tokens, body)) continue;
        const std::string counter = "turns_" + std::to_string(at) + "_";
        tokens[at].before += "{ ::cudasim::Turns " + counter + "; ";
        tokens[body].after += " " + counter + ".next();";
        tokens[tokens[body].partner].after += " }";
    }
}

}  // namespace cudasim::rewrite
