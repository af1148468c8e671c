#include "sim/cuda/libraries/ptx/statement.hpp"

#include <bit>
#include <cctype>
#include <map>

#include "cudasim/not_modelled.h"
#include "findings/sentences/unmodelled.hpp"
#include "support/strings.hpp"

namespace cudasim::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Words, which hold their dots and percent signs, and single other characters.
std::vector<std::string> words_of(std::string_view text) {
    const auto in_word = [&](std::size_t at) {
        return at < text.size() && (std::isalnum(text[at] & 0xff) != 0 ||
                                    std::string_view("_.%$:").find(text[at]) != text.npos);
    };
    std::vector<std::string> words;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        for (end = at + 1; in_word(at) && in_word(end);) ++end;
        if (text.substr(at, 2) == "//") {
            end = text.find('\n', at);
        } else if (text.substr(at, 2) == "/*") {
            end = std::min(text.find("*/", at + 2), text.size()) + 2;
        } else if (std::isspace(text[at] & 0xff) == 0) {
            words.emplace_back(text.substr(at, end - at));
        }
    }
    return words;
}

std::optional<Type> type_named(const std::string& name) {
    static const std::map<std::string, Type> kOthers = {
        {"pred", {Type::Predicate, 1}}, {"f32", {Type::Real, 32}},
        {"f64", {Type::Real, 64}},      {"tf32", {Type::Tf32, 32}},
        {"f16", {Type::Half, 16}},      {"f16x2", {Type::Half, 16, 2}},
        {"bf16", {Type::BFloat, 16}},   {"bf16x2", {Type::BFloat, 16, 2}}};
    for (const unsigned bits : {8, 16, 32, 64}) {
        const std::string size = std::to_string(bits);
        if (name == "b" + size || name == "u" + size) return Type{Type::Unsigned, bits};
        if (name == "s" + size) return Type{Type::Signed, bits};
    }
    const auto found = kOthers.find(name);
    return found != kOthers.end() ? std::optional(found->second) : std::nullopt;
}

/// A constant is written as an integer, in decimals, or as the bits of a float or a double.
Bits constant_of(const std::string& word, bool is_negative, bool as_double) {
    const char form = word.size() > 2 && word[0] == '0' ? std::tolower(word[1]) : 0;
    char* end = nullptr;
    if (form != 'f' && form != 'd' && word.find('.') == word.npos) {
        const Bits value = std::strtoull(word.c_str(), &end, 0);
        if (*end != '\0' && *end != 'U') throw NotModelled();
        return is_negative ? -value : value;
    }
    const Bits bits = std::strtoull(word.c_str() + 2, nullptr, 16);
    double value = form == 'f'   ? std::bit_cast<float>(static_cast<unsigned>(bits))
                   : form == 'd' ? std::bit_cast<double>(bits)
                                 : std::strtod(word.c_str(), &end);
    if (end != nullptr && *end != '\0') throw NotModelled();
    if (is_negative) value = -value;
    return as_double ? std::bit_cast<Bits>(value) : std::bit_cast<unsigned>(float(value));
}

class Reader {
public:
    Reader(std::string_view text, std::size_t operands) : words_(words_of(text)) {
        for (const std::string& word : words_) {
            if (word[0] == '%' && is_digit(word[1]))
                result_.operands = std::max(result_.operands, number_in(word.substr(1)) + 1);
        }
        result_.operands = std::min({result_.operands, operands, std::size_t{kMostSlots}});
    }

    Statement read() {
        while (next_ < words_.size()) {
            if (accept("{") || accept("}") || accept(";")) continue;
            Step step;
            try {
                read_step(step);
            } catch (const NotModelled&) {
                const findings::Template& what =
                    unknown_name_.empty() ? say::kPtxInstruction : say::kPtxName;
                not_modelled(
                    worded(what({{"instruction", step.opcode}, {"name", unknown_name_}})).c_str());
            }
            if (step.action) result_.steps.push_back(std::move(step));
        }
        return std::move(result_);
    }

private:
    static std::size_t number_in(const std::string& word) {
        return std::strtoul(word.c_str(), nullptr, 10);
    }

    bool accept(std::string_view word) {
        if (next_ >= words_.size() || words_[next_] != word) return false;
        ++next_;
        return true;
    }
    const std::string& next_word() {
        if (next_ >= words_.size()) throw NotModelled();
        return words_[next_++];
    }
    void expect(std::string_view word) {
        if (!accept(word)) throw NotModelled();
    }

    Slot new_slot(Bits value = 0) {
        const std::size_t slot = result_.operands + result_.constants.size();
        if (slot == kMostSlots) throw NotModelled();
        result_.constants.push_back(value);
        return slot;
    }

    /// In an `asm` statement with operands, a percent sign is written twice.
    static std::string plain(const std::string& name) {
        return name.substr(name.starts_with("%%") ? 1 : 0);
    }

    void read_declaration() {
        while (next_ < words_.size() && words_[next_][0] == '.') ++next_;
        const bool are_predicates = words_[next_ - 1].ends_with(".pred");
        const auto declare = [&](const std::string& name) {
            predicates_[declared_[name] = new_slot()] = are_predicates;
        };
        do {
            const std::string name = plain(next_word());
            if (!accept("<")) {
                declare(name);
                continue;
            }
            for (std::size_t i = 0, count = number_in(next_word()); i < count; ++i)
                declare(name + std::to_string(i));
            expect(">");
        } while (accept(","));
    }

    Slot read_value(bool as_double) {
        const bool is_negative = accept("-");
        const std::string word = plain(next_word());
        if (is_digit(word[0])) return new_slot(constant_of(word, is_negative, as_double));
        if (is_negative) throw NotModelled();
        if (word == "_") return new_slot();
        if (word == "WARP_SZ") return new_slot(kWarpSize);
        if (declared_.contains(word)) return declared_[word];
        if (word[0] == '%' && is_digit(word[1]) && number_in(word.substr(1)) < result_.operands)
            return number_in(word.substr(1));
        if (const auto special = word[0] == '%' ? special_register(word.substr(1)) : nullptr) {
            const Slot slot = new_slot();
            result_.steps.push_back({[=](Registers& r) { r.set(slot, special(r.lane.thread)); }});
            return slot;
        }
        unknown_name_ = word;
        throw NotModelled();
    }

    Slots read_argument(bool as_double) {
        const bool is_vector = accept("{"), is_address = !is_vector && accept("[");
        Slots slots;
        do {
            slots.push_back(read_value(as_double));
        } while (accept(is_vector ? "," : is_address ? "+" : "|"));
        if (is_vector || is_address) expect(is_vector ? "}" : "]");
        return slots;
    }

    void read_step(Step& step) {
        if (accept("@")) {
            step.runs_if = !accept("!");
            step.guard = read_value(false);
        }
        step.opcode = next_word();
        if (step.opcode == ".reg" || step.opcode.starts_with(".reg.")) return read_declaration();
        if (step.opcode.ends_with(':')) return;  // A label. The branch to it is refused.

        Instruction instruction;
        instruction.predicates = predicates_;
        for (const std::string& part : support::split_filled(step.opcode, '.')) {
            if (instruction.name.empty()) {
                instruction.name = part;
            } else if (const std::optional<Type> type = type_named(part)) {
                instruction.types.push_back(*type);
            } else {
                instruction.modifiers.push_back(part);
            }
        }
        const bool as_double = !instruction.types.empty() && instruction.types.back().bits == 64;
        while (next_ < words_.size() && !accept(";")) {
            if (!instruction.arguments.empty()) expect(",");
            instruction.arguments.push_back(read_argument(as_double));
        }
        for (const auto decode : {decode_move, decode_memory, decode_warp, decode_matrix,
                                  decode_real, decode_integer}) {
            if (!step.action) step.action = decode(instruction);
        }
        if (!step.action || !instruction.modifiers.empty()) throw NotModelled();
        step.accesses = instruction.accesses;
    }

    std::vector<std::string> words_;
    std::size_t next_ = 0;
    std::map<std::string, Slot> declared_;
    std::bitset<kMostSlots> predicates_;
    std::string unknown_name_;
    Statement result_;
};

}  // namespace

Statement read_statement(std::string_view text, std::size_t operands) {
    return Reader(text, operands).read();
}

}  // namespace cudasim::ptx
