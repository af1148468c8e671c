#include "sim/cuda/rewrite/passes.hpp"

namespace cudasim::rewrite {
namespace {

bool is_runtime_call(const Tokens& tokens, Index at) {
    const std::string_view name = tokens[at].text;
    return name.size() > 4 && name.starts_with("cuda") && name[4] >= 'A' && name[4] <= 'Z' &&
           tokens.is(at + 1, "(") && tokens[at + 1].partner != none;
}

/// In `cudaMalloc((void**)&sums, bytes)`, names the memory "sums".
void name_allocation(Tokens& tokens, Index call) {
    const std::vector<Span> arguments = split_list(tokens, call + 1, true);
    if (arguments.size() < 2 || tokens.is_word(call - 1)) return;
    Index begin = arguments[0].begin;
    Index end = arguments[0].end;
    while (begin < end && !tokens.is(begin, "&")) ++begin;
    while (tokens.is(end - 1, ")") && tokens[end - 1].partner < begin) --end;
    if (begin + 1 >= end) return;
    const std::string name = tokens.spelled(begin + 1, end);
    if (name.find_first_of("\"\\") != std::string::npos) return;
    tokens[arguments[0].begin].before += "(::cudasim::name_next_allocation(\"" + name + "\"), ";
    tokens[arguments[0].end].before += ")";
}

/// In `cudaMemcpy(sums, ...)` or `cudaMemcpy(&sum, ...)`, passes on the variable's size.
void note_sizes(Tokens& tokens, Index call) {
    const std::vector<Span> arguments = split_list(tokens, call + 1, false);
    if (arguments.size() < 3 || tokens.is_word(call - 1)) return;
    // The symbol itself must stay as it is written.
    const std::size_t first = tokens[call].text.starts_with("cudaMemcpyToSymbol") ? 1 : 0;
    const std::size_t last = tokens[call].text.starts_with("cudaMemcpyFromSymbol") ? 0 : 1;
    for (std::size_t position = first; position <= last; ++position) {
        const auto [begin, end] = arguments[position];
        const Index name = tokens.is(begin, "&") ? begin + 1 : begin;
        if (name + 1 != end || !tokens.is_word(name) || tokens.is_any(name, {"__null", "nullptr"}))
            continue;
        const std::string pointer = "(const void*)" + tokens.spelled(begin, end);
        tokens[begin]
            .before.append("(::cudasim::note_size(")
            .append(pointer)
            .append(", __builtin_object_size(")
            .append(pointer)
            .append(", 0)), ");
        tokens[name].after += ")";
    }
}

/// Finds `(void*)kernel` and `reinterpret_cast<void*>(kernel)`, with or without `&`.
void keep_kernel_type(Tokens& tokens, Index name) {
    Index begin = name;
    while (tokens.is(begin - 1, "::") && tokens.is_word(begin - 2)) begin -= 2;
    Index cast = begin - 1;
    while (tokens.is_any(cast, {"&", "("})) --cast;
    if (!tokens.is_any(cast, {")", ">"}) || !tokens.is(cast - 1, "*")) return;
    if (!tokens.is_any(cast - 2, {"void", "const"})) return;
    const Index last = tokens.is(name + 1, "<") ? tokens.closing_angle(name + 1) : name;
    if (last == none) return;
    if (tokens.is(begin - 1, "&")) tokens[begin - 1].erased = true;
    tokens[begin].before += "::cudasim::kernel_address(";
    tokens[last].after += ")";
}

}  // namespace

void drop_casts_of_kernels(Tokens& tokens) {
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is(at, "cudaFuncGetAttributes") || !is_runtime_call(tokens, at)) continue;
        const Index cast = tokens.find(at + 2, tokens[at + 1].partner, "reinterpret_cast");
        const Index last = cast == none ? none : tokens.closing_angle(cast + 1);
        for (Index part = cast; last != none && part <= last; ++part) tokens[part].erased = true;
    }
}

void annotate_calls(Tokens& tokens, const Declarations& declarations) {
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is_word(at)) continue;
        for (const Function& function : declarations.functions) {
            if (!function.is_kernel || !tokens.is(function.name, tokens[at].text)) continue;
            keep_kernel_type(tokens, at);
            break;
        }
        if (!is_runtime_call(tokens, at)) continue;
        if (tokens.is_any(at, {"cudaMalloc", "cudaMallocManaged", "cudaMallocHost", "cudaHostAlloc",
                               "cudaMallocPitch", "cudaMallocAsync", "cudaMallocArray"})) {
            name_allocation(tokens, at);
        }
        if (tokens.is_any(at, {"cudaMemcpy", "cudaMemcpyAsync", "cudaMemcpyToSymbol",
                               "cudaMemcpyFromSymbol"})) {
            note_sizes(tokens, at);
        }
        const bool can_be_refused = tokens.is_any(
            at, {"cudaSetDevice", "cudaGetDeviceProperties", "cudaEventElapsedTime",
                 "cudaDeviceGetAttribute", "cudaDeviceSetLimit", "cudaMallocAsync",
                 "cudaFuncSetAttribute", "cudaHostAlloc", "cudaMalloc", "cudaMallocHost",
                 "cudaMallocManaged", "cudaLaunchKernel", "cudaLaunchCooperativeKernel",
                 "cudaGetLastError", "cudaPeekAtLastError"});
        if (can_be_refused && tokens.is_any(at - 1, {";", "{", "}", ")", "else"}) &&
            tokens.is(tokens.skip(at + 1), ";")) {
            tokens[at].before += "::cudasim::note_unchecked(), ";
        }
    }
}

}  // namespace cudasim::rewrite
