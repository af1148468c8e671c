// What a finding says, as data: a template from findings/sentences, and the values of its fields.
// Only word() turns that into text.
#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "findings/finding.hpp"

namespace findings {

enum class Api { Cuda, OpenCl };

/// What decides between the forms of a template.
enum When : unsigned {
    Always = 0,
    InOpenCl = 1,
    IfOne = 2,  ///< The field "count" is 1.
    IfWrite = 4,
    IfAtomic = 8,  ///< An atomic is a write too.
    IfUnknown = 16,
    IfOtherWrite = 32,  ///< The other party's access, in a race.
    IfOtherAtomic = 64,
};

/// A whole sentence or a whole noun phrase, with a {name} for each field.
struct Form {
    constexpr Form(const char* always) : text(always) {}
    constexpr Form(unsigned conditions, const char* then) : when(conditions), text(then) {}
    unsigned when = Always;
    const char* text;
};

struct Message;

struct Field {
    Field(const char* field, std::string value);
    Field(const char* field, const char* value);
    Field(const char* field, const Message& value);
    template <std::integral Number>
    Field(const char* field, Number value) : Field(field, std::to_string(value)) {}

    const char* name;
    std::string text;
    std::vector<Message> phrase;  ///< If there is one, it stands in the place of `text`.
};

struct Template {
    const char* name;
    std::span<const Form> forms;   ///< The first that applies is used. The last always applies.
    const char* advice = nullptr;  ///< What to do about it, where that never varies.

    Message operator()(std::initializer_list<Field> fields, unsigned when = Always) const;
};

struct Message {
    Message() = default;
    Message(const Template& without_fields) : source(&without_fields) {}

    const Template* source = nullptr;  ///< Null for no message.
    std::vector<Field> fields;
    unsigned when = Always;
};

/// Text that is not ours to word, such as a function's name or a compiler's message.
Message literal(std::string text);

std::string word(const Message& message, Api api = Api::Cuda);

/// A finding with only its text and its fields set. `advice` is for a message that has none of its
/// own.
Finding word_finding(const Message& message, const Message& advice, const Message& context,
                     Api api);

}  // namespace findings

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name.
/// Defines the template kName, from one or more forms.
#define SENTENCE(Name, ...)                                                   \
    inline constexpr findings::Form k##Name##Forms[] = {__VA_ARGS__};         \
    static_assert(std::span(k##Name##Forms).back().when == findings::Always); \
    inline constexpr findings::Template k##Name { #Name, k##Name##Forms }
/// Likewise from one form, with its advice.
#define ADVISED(Name, text, advice)                            \
    inline constexpr findings::Form k##Name##Forms[] = {text}; \
    inline constexpr findings::Template k##Name { #Name, k##Name##Forms, advice }
// NOLINTEND(bugprone-macro-parentheses)
