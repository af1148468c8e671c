#include "tests/oracle/generate.hpp"

#include <fmt/format.h>

#include <random>

#include "tests/oracle/judge.hpp"

namespace oracle {
namespace {

enum class Fault { None, Race, Bounds };

Fault fault_of(const Kernel& kernel) {
    const Verdict verdict = judge(kernel);
    if (!verdict.out_of_bounds.empty()) return Fault::Bounds;
    return verdict.racing.empty() ? Fault::None : Fault::Race;
}

/// The standard's distributions differ between libraries, and a seed must mean the same everywhere.
struct Dice {
    std::mt19937 engine;

    int below(std::size_t limit) { return int(engine() % limit); }
    bool one_in(int count) { return below(count) == 0; }
    template <class T>
    T among(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }
};

// The text of an expression and its value are made from the same tokens.
#define EXPRESSION(formula)                                                                       \
    Expression {                                                                                  \
        fill_in(#formula, k, n), [k, n, own](const Position& position) {                          \
            [[maybe_unused]] const int block = position.block, thread = position.thread,          \
                                       round = position.round, OWN = position.*own, K = k, N = n; \
            return int(formula);                                                                  \
        }                                                                                         \
    }

std::string replace_all(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

/// Chooses the index and the guard. OWN is the thread's number among those that share the memory,
/// N is the number of elements, and K is a small constant.
void choose_expressions(Step& step, int n, Dice& dice) {
    const int k = dice.among({1, 1, 2, 3, 16, 32});
    const auto own = step.shared ? &Position::thread : &Position::global;
    const auto fill_in = [&](const char* formula, int constant, int elements) {
        std::string text = replace_all(formula, "OWN", step.shared ? "thread" : "global");
        text = replace_all(text, "K", std::to_string(constant));
        return replace_all(text, "N", std::to_string(elements));
    };
    const Expression indices[] = {
        EXPRESSION(OWN),
        EXPRESSION(OWN),
        EXPRESSION(thread),
        EXPRESSION(block),
        EXPRESSION(K),
        EXPRESSION(OWN + K),
        EXPRESSION(OWN - K),
        EXPRESSION(OWN ^ K),
        EXPRESSION(OWN / 2),
        EXPRESSION(N - 1 - OWN),
        EXPRESSION((OWN + K) % N),
        EXPRESSION((7 * OWN + K) % N),
        EXPRESSION(2 * OWN + round),
        EXPRESSION(OWN + K * round),
        EXPRESSION(N - K + round),
    };
    step.index = indices[dice.below(std::size(indices))];
    const Expression in_range{fmt::format("unsigned({}) < {}", step.index.text, n),
                              [index = step.index.value, n](const Position& position) {
                                  return unsigned(index(position)) < unsigned(n);
                              }};
    const Expression guards[] = {
        EXPRESSION(true),
        EXPRESSION(true),
        in_range,
        in_range,
        in_range,
        EXPRESSION(thread < K),
        EXPRESSION(thread >= K),
        EXPRESSION(thread == K),
        EXPRESSION(OWN == K - 1),
        EXPRESSION(thread % 2 == K % 2),
        EXPRESSION(block == K % 2),
    };
    step.guard = guards[dice.below(std::size(guards))];
}

#undef EXPRESSION

Step random_access(const Kernel& kernel, Dice& dice) {
    Step step;
    step.shared = dice.one_in(2);
    step.size = dice.one_in(4) ? dice.among({1, 2, 4, 8, 16}) : kernel.element_size;
    step.action = dice.among(
        {Action::Load, Action::Load, Action::Store, Action::Store, Action::Update, Action::Atomic});
    if (step.action == Action::Atomic && step.size != 8) step.size = 4;
    if (step.action == Action::Update && step.size == 16) step.action = Action::Store;
    step.rounds = dice.among({1, 1, 2});
    const int bytes = step.shared ? kernel.shared_bytes : kernel.global_bytes;
    choose_expressions(step, std::max(1, bytes / step.size), dice);
    return step;
}

Kernel right_kernel(Dice& dice) {
    Kernel kernel;
    kernel.blocks = dice.among({1, 2, 3});
    kernel.width = dice.among({5, 16, 20, 32});
    kernel.height = dice.among({1, 2});
    kernel.element_size = dice.among({1, 2, 4, 4, 8, 16});
    kernel.global_bytes =
        kernel.blocks * kernel.threads() * kernel.element_size + dice.among({0, 0, 3, 24});
    kernel.shared_bytes = kernel.threads() * kernel.element_size + dice.among({0, 0, 3, 24});
    kernel.dynamic_shared = dice.one_in(3);
    const std::size_t length = 4 + dice.below(7);
    while (kernel.steps.size() < length) {
        kernel.steps.push_back(random_access(kernel, dice));
        if (fault_of(kernel) == Fault::None) continue;
        // A barrier goes in only where one is needed, so that removing it makes a race.
        const Action barrier = dice.among({Action::Barrier, Action::WarpBarrier});
        kernel.steps.insert(kernel.steps.end() - 1, Step{barrier});
        if (fault_of(kernel) != Fault::None) kernel.steps.resize(kernel.steps.size() - 2);
    }
    return kernel;
}

Kernel changed(Kernel kernel, Dice& dice) {
    const auto at = kernel.steps.begin() + dice.below(kernel.steps.size());
    if (at->action == Action::Barrier && dice.one_in(2)) {
        at->action = Action::WarpBarrier;
    } else if (!at->is_access()) {
        kernel.steps.erase(at);
    } else {
        const Step step = random_access(kernel, dice);
        kernel.steps.insert(at, step);
    }
    return kernel;
}

Kernel kernel_with(Fault fault, Dice& dice) {
    // A step that races with itself is the easiest fault to make and to find, so most are refused.
    const bool between_steps = fault == Fault::Race && !dice.one_in(4);
    while (true) {
        Kernel right = right_kernel(dice);
        if (fault == Fault::None) return right;
        for (int attempt = 0; attempt < 100; ++attempt) {
            Kernel kernel = changed(right, dice);
            if (fault_of(kernel) != fault) continue;
            if (!between_steps || judge(kernel).racing.size() > 1) return kernel;
        }
    }
}

}  // namespace

std::vector<Kernel> generate(unsigned seed, int count) {
    const Fault faults[] = {Fault::None, Fault::Race, Fault::None, Fault::Race, Fault::Bounds};
    Dice dice{std::mt19937(seed)};
    std::vector<Kernel> kernels;
    kernels.reserve(count);
    for (int i = 0; i < count; ++i) kernels.push_back(kernel_with(faults[i % 5], dice));
    return kernels;
}

}  // namespace oracle
