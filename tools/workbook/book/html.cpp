#include "workbook/book/html.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstdlib>

namespace tool::book {
namespace {

struct Entity {
    const char* name;
    const char* text;
};
// The ampersand is first, so that it is escaped before the others and restored after them.
constexpr Entity kEntities[] = {{"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}};
constexpr Entity kOtherSpellings[] = {
    {"&#39;", "'"}, {"&#x27;", "'"}, {"&#160;", " "}, {"&nbsp;", " "}, {"&#9670;", ""}};

}  // namespace

std::string escape(std::string_view text) {
    std::string html(text);
    for (const Entity& entity : kEntities) html = replace_all(html, entity.text, entity.name);
    return html;
}

std::string text_of(std::string_view html) {
    std::string text = without(html, "<", ">");
    for (const Entity& entity : kOtherSpellings) text = replace_all(text, entity.name, entity.text);
    for (std::size_t i = std::size(kEntities); i-- > 0;) {
        text = replace_all(text, kEntities[i].name, kEntities[i].text);
    }
    return text;
}

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
    const std::size_t at = text.find(open);
    if (at == text.npos) return "";
    text.remove_prefix(at + open.size());
    return text.substr(0, text.find(close));
}

std::string rewrite(std::string_view text, std::string_view open, std::string_view close,
                    const std::function<std::string(std::string_view)>& change) {
    std::string result;
    for (std::size_t from = 0; (from = text.find(open)) != text.npos;) {
        const std::size_t closing = text.find(close, from + open.size());
        if (closing == text.npos) break;
        const std::size_t to = closing + close.size();
        result.append(text.substr(0, from)).append(change(text.substr(from, to - from)));
        text.remove_prefix(to);
    }
    return result.append(text);
}

std::string without(std::string_view text, std::string_view open, std::string_view close) {
    return rewrite(text, open, close, [](std::string_view) { return std::string(); });
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view fresh) {
    return rewrite(text, old, "", [fresh](std::string_view) { return std::string(fresh); });
}

Strings links_in(std::string_view html) {
    Strings links;
    for (std::size_t at = 0; (at = html.find(" href=\"", at)) != html.npos; ++at) {
        links.emplace_back(between(html.substr(at), "\"", "\""));
    }
    return links;
}

std::string percent_encode(std::string_view path) {
    std::string link;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        const bool safe = std::isalnum(byte) != 0 || c == '/' || c == '.' || c == '-' || c == '_';
        link += safe ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return link;
}

std::string percent_decode(std::string_view link) {
    std::string path;
    for (std::size_t i = 0; i < link.size(); ++i) {
        const std::string digits(link.substr(i + 1, 2));
        char* end = nullptr;
        const long byte = std::strtol(digits.c_str(), &end, 16);
        const bool coded = link[i] == '%' && end == digits.c_str() + 2;
        path += coded ? static_cast<char>(byte) : link[i];
        if (coded) i += 2;
    }
    return path;
}

std::string code_block(std::string_view code, std::string_view language) {
    return fmt::format("<pre><code class=\"language-{}\">{}</code></pre>\n", language,
                       escape(code));
}

}  // namespace tool::book
