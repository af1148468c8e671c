#include "sim/cuda/rewrite/tokens.hpp"

#include <algorithm>
#include <cctype>

namespace cudasim::rewrite {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return byte >= 0x80 || std::isalnum(byte) != 0 || c == '_' || c == '$';
}

class Lexer {
public:
    Lexer(std::string_view text, bool reads_system) : text_(text), reads_system_(reads_system) {}

    Token next() {
        const std::size_t start = at_;
        Token token;
        std::size_t begin = 0;
        do {
            skip_space();
            begin = at_;
            token.file = file_;
            token.line = line_;
            token.kind = read_token();
        } while (token.kind != Token::Kind::End &&
                 (!in_system_.empty() && in_system_.back()) != reads_system_);
        token.space = text_.substr(start, begin - start);
        token.text = text_.substr(begin, at_ - begin);
        return token;
    }

private:
    char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }

    void move_to(std::size_t end) {
        for (; at_ < std::min(end, text_.size()); ++at_) line_ += text_[at_] == '\n';
    }

    void move_past(std::string_view end, std::size_t from) {
        const std::size_t found = text_.find(end, from);
        move_to(found == std::string_view::npos ? text_.size() : found + end.size());
    }

    std::size_t line_end() const {
        std::size_t end = text_.find('\n', at_);
        while (end != std::string_view::npos && text_[end - 1] == '\\') {
            end = text_.find('\n', end + 1);
        }
        return std::min(end, text_.size());
    }

    void skip_space() {
        while (at_ < text_.size()) {
            if (peek() == '#' && starts_line_) {
                const std::string_view directive = text_.substr(at_, line_end() - at_);
                move_to(at_ + directive.size());
                read_marker(directive);
            } else if (peek() == '/' && peek(1) == '/') {
                move_to(line_end());
            } else if (peek() == '/' && peek(1) == '*') {
                move_past("*/", at_ + 2);
            } else if (std::isspace(static_cast<unsigned char>(peek())) != 0) {
                starts_line_ |= peek() == '\n';
                move_to(at_ + 1);
            } else {
                break;
            }
        }
        starts_line_ = false;
    }

    /// Reads `# 12 "file" flags`, where 1 enters a file, 2 returns to one, and 3 is a system's.
    void read_marker(std::string_view directive) {
        std::size_t at = directive.starts_with("#line ") ? 6 : 2;
        const std::size_t open = directive.find('"');
        const std::size_t close = directive.rfind('"');
        if (open == close || !is_digit(directive[at])) return;
        long number = 0;
        for (; is_digit(directive[at]) && number < 100'000'000; ++at) {
            number = number * 10 + directive[at] - '0';
        }
        line_ = static_cast<int>(number) - 1;
        file_ = directive.substr(open, close + 1 - open);
        const std::string_view flags = directive.substr(close + 1);
        if (flags.starts_with(" 1")) in_system_.push_back(flags.starts_with(" 1 3"));
        if (flags.starts_with(" 2") && !in_system_.empty()) in_system_.pop_back();
    }

    void read_quoted() {
        const char quote = text_[at_++];
        while (at_ < text_.size() && peek() != quote && peek() != '\n') {
            move_to(at_ + (peek() == '\\' ? 2 : 1));
        }
        if (peek() == quote) ++at_;
    }

    void read_number() {
        for (++at_; is_word_character(peek()) || peek() == '.' ||
                    (peek() == '\'' && is_word_character(peek(1)));) {
            ++at_;
        }
    }

    Token::Kind read_word() {
        const std::size_t begin = at_;
        while (is_word_character(peek())) ++at_;
        const std::string_view word = text_.substr(begin, at_ - begin);
        const bool raw =
            word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
        const std::size_t open = raw && peek() == '"' ? text_.find('(', at_) : none;
        if (open == none) return Token::Kind::Word;
        move_past(")" + std::string(text_.substr(at_ + 1, open - at_ - 1)) + "\"", open);
        return Token::Kind::Literal;
    }

    Token::Kind read_token() {
        if (at_ >= text_.size()) return Token::Kind::End;
        if (peek() == '"' || peek() == '\'') {
            read_quoted();
            return Token::Kind::Literal;
        }
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
            read_number();
            return Token::Kind::Literal;
        }
        if (is_word_character(peek())) return read_word();
        const bool pair = (peek() == ':' && peek(1) == ':') || (peek() == '-' && peek(1) == '>');
        at_ += pair ? 2 : 1;
        return Token::Kind::Punctuation;
    }

    std::string_view text_;
    bool reads_system_;
    std::size_t at_ = 0;
    std::string_view file_ = "\"\"";
    int line_ = 1;
    bool starts_line_ = true;
    std::vector<bool> in_system_;
};

}  // namespace

std::string file_of(const Token& token) {
    std::string file;
    for (std::size_t at = 1; at + 1 < token.file.size(); ++at) {
        const bool escaped = token.file[at] == '\\';
        at += escaped;
        if (escaped && at + 3 < token.file.size() && token.file[at] >= '0' &&
            token.file[at] <= '3') {
            file += static_cast<char>((token.file[at] & 7) << 6 | (token.file[at + 1] & 7) << 3 |
                                      (token.file[at + 2] & 7));
            at += 2;
        } else {
            file += token.file[at];
        }
    }
    return file;
}

Tokens::Tokens(std::string_view text, Of whose) : of(whose) {
    constexpr std::string_view openers = "([{";
    constexpr std::string_view closers = ")]}";
    Lexer lexer(text, of == Of::SystemHeaders);
    std::vector<Index> open;
    do {
        Token& token = tokens_.emplace_back(lexer.next());
        if (token.kind != Token::Kind::Punctuation) continue;
        if (openers.find(token.text[0]) != none) open.push_back(size());
        const std::size_t bracket = closers.find(token.text[0]);
        if (bracket == none || open.empty() || tokens_[open.back()].text[0] != openers[bracket]) {
            continue;
        }
        token.partner = open.back();
        tokens_[open.back()].partner = size();
        open.pop_back();
    } while (tokens_.back().kind != Token::Kind::End);
}

bool Tokens::is_any(Index index, std::initializer_list<std::string_view> texts) const {
    return std::find(texts.begin(), texts.end(), (*this)[index].text) != texts.end();
}

Index Tokens::skip(Index index) const {
    const Index partner = (*this)[index].partner;
    return (partner != none && partner > index ? partner : index) + 1;
}

Index Tokens::find(Index from, Index to, std::string_view text) const {
    for (Index at = from; at < std::min(to, size()); at = skip(at)) {
        if (is(at, text)) return at;
    }
    return none;
}

Index Tokens::closing_angle(Index open) const {
    int depth = 0;
    for (Index at = open; at < size() && !is_any(at, {";", "{", "}", ")", "]"}); at = skip(at)) {
        depth += int{is(at, "<")} - int{is(at, ">")};
        if (depth == 0) return at;
    }
    return none;
}

Index Tokens::opening_angle(Index close) const {
    int depth = 0;
    for (Index at = close; at < size() && !is_any(at, {";", "{", "(", "["}); --at) {
        depth += int{is(at, ">")} - int{is(at, "<")};
        if (depth == 0) return at;
        at = std::min(at, (*this)[at].partner);
    }
    return none;
}

std::string Tokens::spelled(Index from, Index to) const {
    std::string text;
    for (Index at = from; at < std::min(to, size()); ++at) {
        if (at > from && !tokens_[at].space.empty()) text += ' ';
        text += tokens_[at].text;
    }
    std::replace(text.begin(), text.end(), '\n', ' ');
    return text;
}

void Tokens::replace(Index index, const std::string& text) {
    (*this)[index].erased = true;
    (*this)[index].after.insert(0, text);
}

std::string Tokens::print() const {
    std::string text;
    for (const Token& token : tokens_) {
        text += token.space;
        text += token.before;
        if (token.erased) {
            text.append(std::count(token.text.begin(), token.text.end(), '\n'), '\n');
        } else {
            text += token.text;
        }
        text += token.after;
    }
    return text;
}

}  // namespace cudasim::rewrite
