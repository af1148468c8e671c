// What must hold of the rewriter for any text at all.
#pragma once

#include <algorithm>
#include <string>

#include "sim/cuda/rewrite/rewrite.hpp"
#include "sim/cuda/rewrite/tokens.hpp"

/// The property that the text breaks, or nothing.
inline std::string broken_property(std::string_view text) {
    using namespace cudasim::rewrite;
    const auto lines = [](std::string_view of) { return std::count(of.begin(), of.end(), '\n'); };
    if (Tokens(text).print() != text) return "unedited tokens print as they were read";
    if (lines(rewrite_launches_only(text)) != lines(text)) return "launches keep their lines";
    const Rewritten rewritten = rewrite_preprocessed(text);
    if (rewritten.unsupported.empty() && lines(rewritten.text) != lines(text)) {
        return "every line keeps its number";
    }
    if (merge_architectures(text, text) != text) return "a text merged with itself is unchanged";
    return {};
}
