// What the simulator does not model, and what CUDA removed long ago.
#include "sim/cuda/rewrite/passes.hpp"
#include "sim/cuda/rewrite/rewrite.hpp"

namespace cudasim::rewrite {
namespace {

struct Feature {
    std::string_view prefix;
    const char* name;
    const char* way_on = "";
};

constexpr const char* use_objects = "Use a texture object: see cudaCreateTextureObject.";
constexpr Feature removed[] = {
    {"cudaBindTexture", "texture references", use_objects},
    {"cudaUnbindTexture", "texture references", use_objects},
};

std::string error_at(const Token& token, const std::string& message) {
    return file_of(token) + ":" + std::to_string(token.line) + ": error: " + message + "\n";
}

std::string is_not_modelled(const Token& token, const Feature& feature) {
    return error_at(token, std::string("the simulator does not model ") + feature.name + "\n  " +
                               feature.way_on +
                               "To run the program as it is, build it with nvcc for a real GPU.");
}

std::string was_removed(const Token& token, const std::string& name, const std::string& way_on) {
    return error_at(token, "CUDA has removed " + name + "\n  " + way_on);
}

std::string check_word(const Tokens& tokens, Index at) {
    const Token& token = tokens[at];
    if (tokens.is_any(at, {"__cluster_dims__", "__block_size__"}))
        return is_not_modelled(token, {"", "thread block clusters"});
    for (const Feature& feature : removed) {
        if (token.text.starts_with(feature.prefix))
            return was_removed(token, feature.name, feature.way_on);
    }
    if (tokens.is_any(at, {"texture", "surface"}) && tokens.is(at + 1, "<") &&
        (at == 0 || tokens.is_any(at - 1, {";", "}", "static", "extern"}))) {
        return was_removed(token, std::string(token.text) + " references", use_objects);
    }
    if (tokens.is_any(at, {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any",
                           "__all"})) {
        const std::string name(token.text);
        return was_removed(token, name, "Call " + name + "_sync, with a mask of lanes first.");
    }
    return {};
}

}  // namespace

std::string find_unsupported(const Tokens& tokens, const Declarations& declarations) {
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is_word(at)) continue;
        std::string message = check_word(tokens, at);
        if (!message.empty()) return message;
    }
    for (const Index launch : find_launches(tokens)) {
        if (!in_device_code(tokens, declarations, launch)) continue;
        return is_not_modelled(tokens[launch], {"", "dynamic parallelism (launches in device code)",
                                                "Launch the kernel from the host. "});
    }
    for (const Variables& variables : declarations.variables) {
        if (!tokens.is(variables.start, "template")) continue;
        if (tokens.find(variables.start, variables.end, "constexpr") != none) continue;
        return is_not_modelled(tokens[variables.start], {"", "variable templates in device memory",
                                                         "Declare one variable for each type. "});
    }
    return {};
}

}  // namespace cudasim::rewrite
