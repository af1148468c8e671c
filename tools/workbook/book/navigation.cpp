#include "workbook/book/navigation.hpp"

#include <fmt/format.h>

#include "workbook/book/html.hpp"

namespace tool::book {

std::string contents(const Book& book, const Page* current) {
    std::string html;
    std::string last_part;
    const auto add = [&](const std::string& part, const std::string& file, const std::string& label,
                         bool is_current) {
        if (part != last_part) html += "<li class=\"part\">" + escape(part) + "</li>\n";
        last_part = part;
        html += fmt::format("<li><a href=\"{}\"{}>{}</a></li>\n", file,
                            is_current ? " aria-current=\"page\"" : "", escape(label));
    };
    for (std::size_t i = 0; i < book.listed; ++i) {
        const Page& page = book.pages[i];
        const std::string label = i == 0                    ? "Home"
                                  : page.title == page.part ? "Overview"
                                                            : page.title;
        add(page.part, page.file(), label, &page == current);
    }
    add("Reference", "files.html", "The helper library", current == nullptr);
    return "<ul>\n" + html + "</ul>\n";
}

std::string previous_and_next(const Book& book, std::size_t index) {
    if (index >= book.listed) return "";
    const auto link = [](const char* relation, const char* word, const Page& page) {
        return fmt::format("<a rel=\"{}\" href=\"{}\"><small>{}</small>{}</a>\n", relation,
                           page.file(), word, escape(page.title));
    };
    std::string html = "<nav class=\"turn\" aria-label=\"Previous and next\">\n";
    if (index > 0) html += link("prev", "Previous", book.pages[index - 1]);
    if (index + 1 < book.listed) html += link("next", "Next", book.pages[index + 1]);
    return html + "</nav>\n";
}

}  // namespace tool::book
