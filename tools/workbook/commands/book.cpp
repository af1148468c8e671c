#include <fmt/format.h>

#include "workbook/base/browser.hpp"
#include "workbook/base/console.hpp"
#include "workbook/base/error.hpp"
#include "workbook/book/doxygen.hpp"
#include "workbook/commands/commands.hpp"

namespace tool {

int book_command(const Lessons& lessons, const fs::path& folder) {
    book::expect_tools();
    show_status("Building the book");
    book::Book pages = book::gather(lessons);
    const book::Site site = book::build_site(pages);
    const fs::path home = fs::absolute(folder.empty() ? "build/book" : folder) / "index.html";
    book::publish(site, home.parent_path());

    for (const std::string& warning : pages.warnings) {
        complain(fmt::format("warning: {}\n", warning), Style::Notice);
    }
    say(fmt::format("The book is at {}\n", home.lexically_normal().string()));
    open_in_browser(home);
    return kRight;
}

}  // namespace tool
