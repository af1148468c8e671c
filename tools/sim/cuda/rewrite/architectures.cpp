// nvcc compiles a file twice, with __CUDA_ARCH__ defined only for the device. Here the two
// preprocessed texts become one, function by function.
#include <map>

#include "sim/cuda/rewrite/declarations.hpp"
#include "sim/cuda/rewrite/rewrite.hpp"

namespace cudasim::rewrite {
namespace {

/// The `{` of each outermost function body, by its file, its line and its order on that line.
std::map<std::string, Index> function_bodies(const Tokens& tokens,
                                             const Declarations& declarations) {
    std::map<std::string, Index> bodies;
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is(at, "{") || tokens[at].partner == none) continue;
        const bool is_body = tokens.is_any(at - 1, {")", "const", "noexcept", "override"}) ||
                             in_device_code(tokens, declarations, at + 1);
        if (!is_body) continue;
        std::string key = std::string(tokens[at].file) + std::to_string(tokens[at].line);
        while (!bodies.emplace(key, at).second) key += '+';
        at = tokens[at].partner;
    }
    return bodies;
}

const Function* function_with_body(const Declarations& declarations, Index body) {
    for (const Function& function : declarations.functions) {
        if (function.body == body) return &function;
    }
    return nullptr;
}

std::string marker(const Token& token) {
    return "\n# " + std::to_string(token.line) + " " + std::string(token.file) + "\n";
}

std::string body_text(const Tokens& tokens, Index open) {
    const char* end = tokens[tokens[open].partner].text.data() + 1;
    return marker(tokens[open]) + std::string(tokens[open].text.data(), end);
}

}  // namespace

std::string merge_architectures(std::string_view for_device, std::string_view for_host) {
    Tokens device(for_device);
    const Tokens host(for_host);
    const Declarations declarations = find_declarations(device);
    const Declarations host_declarations = find_declarations(host);
    const std::map<std::string, Index> host_bodies = function_bodies(host, host_declarations);
    for (const auto& [key, open] : function_bodies(device, declarations)) {
        const auto twin = host_bodies.find(key);
        if (twin == host_bodies.end()) continue;
        const Index close = device[open].partner;
        const Index host_open = twin->second;
        const Function* function = function_with_body(declarations, open);
        // A macro may say __device__ only when __CUDA_ARCH__ is defined.
        const bool is_plain_on_host = function_with_body(host_declarations, host_open) == nullptr;
        if (function != nullptr && !function->is_host_too) {
            if (!is_plain_on_host || function->is_kernel) continue;
            device[device.find(function->start, open, "__device__")].before = "__host__ ";
        }
        if (device.spelled(open, close) == host.spelled(host_open, host[host_open].partner))
            continue;
        if (function != nullptr) {
            const bool is_constexpr = device.find(function->start, open, "constexpr") != none;
            device[open].before = std::string("{ if (") +
                                  (is_constexpr ? "!__builtin_is_constant_evaluated() && " : "") +
                                  "::cudasim::on_device()) ";
            device[close].after = " else" + body_text(host, host_open) + "}";
        } else {
            for (Index at = open; at <= close; ++at) device[at].erased = true;
            device[close].after = body_text(host, host_open);
        }
        device[close].after += marker(device[close]);
    }
    return device.print();
}

}  // namespace cudasim::rewrite
