// C++ source as a list of tokens that can be edited and printed again, each on its own line.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace cudasim::rewrite {

using Index = std::size_t;
constexpr Index none = -1;

struct Token {
    enum class Kind { Word, Literal, Punctuation, End };

    Kind kind = Kind::End;
    std::string_view space;  ///< What comes before it: blanks, comments and directives.
    std::string_view text;
    std::string_view file;  ///< As the last line marker spelled it, with its quotes.
    int line = 0;
    Index partner = none;  ///< The matching bracket.

    std::string before;
    std::string after;
    bool erased = false;
};

/// The name of the token's file, with no quotes or escapes.
std::string file_of(const Token& token);

/// Punctuation is one character a token, but for `::` and `->`. In preprocessed text, the tokens are
/// either the program's or those of the system's headers, and the others count as space. The tokens point into the text, which must outlive them.
class Tokens {
public:
    enum class Of { Program, SystemHeaders };
    explicit Tokens(std::string_view text, Of whose = Of::Program);

    const Of of;

    /// The number of real tokens. Any index from there on, `none` too, gives the End token.
    Index size() const { return tokens_.size() - 1; }
    Token& operator[](Index index) { return tokens_[index < size() ? index : size()]; }
    const Token& operator[](Index index) const { return tokens_[index < size() ? index : size()]; }

    bool is(Index index, std::string_view text) const { return (*this)[index].text == text; }
    bool is_any(Index index, std::initializer_list<std::string_view> texts) const;
    bool is_word(Index index) const { return (*this)[index].kind == Token::Kind::Word; }

    /// The next token, or the one after the partner of an opening bracket.
    Index skip(Index index) const;
    /// The first `text` in [from, to) that is outside brackets, or `none`.
    Index find(Index from, Index to, std::string_view text) const;
    /// The `>` that closes the template arguments opened at `open`, and the reverse; or `none`.
    Index closing_angle(Index open) const;
    Index opening_angle(Index close) const;

    /// The tokens in [from, to) as they were written, on one line.
    std::string spelled(Index from, Index to) const;
    void replace(Index index, const std::string& text);

    std::string print() const;

private:
    std::vector<Token> tokens_;
};

}  // namespace cudasim::rewrite
