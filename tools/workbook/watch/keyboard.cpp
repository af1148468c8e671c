#include "workbook/watch/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <csignal>

namespace tool {
namespace {

volatile std::sig_atomic_t stop_asked = 0;
volatile std::sig_atomic_t resumed = 0;

bool wait_for_byte(int milliseconds) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, milliseconds) > 0;
}

}  // namespace

Keyboard::Keyboard() {
    tcgetattr(STDIN_FILENO, &original_);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
        std::signal(signal, [](int) { stop_asked = 1; });
    std::signal(SIGCONT, [](int) { resumed = 1; });  // after Ctrl-Z, the shell's modes are back
    take_over();
}

Keyboard::~Keyboard() { tcsetattr(STDIN_FILENO, TCSANOW, &original_); }

void Keyboard::take_over() const {
    termios keys = original_;
    keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    keys.c_cc[VMIN] = 1;
    keys.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &keys);
}

bool Keyboard::was_interrupted() { return stop_asked != 0; }

std::optional<char> Keyboard::read(int milliseconds) {
    if (resumed != 0) {
        resumed = 0;
        take_over();
    }
    const bool ready = stop_asked == 0 && wait_for_byte(milliseconds);
    if (stop_asked != 0) return kStop;
    if (!ready) return std::nullopt;
    char key = 0;
    if (::read(STDIN_FILENO, &key, 1) != 1 || key == '\4') return kStop;
    if (key != '\033') return key;
    // An arrow key is Escape and some letters, which must not be taken for commands.
    while (wait_for_byte(10) && ::read(STDIN_FILENO, &key, 1) == 1) continue;
    return std::nullopt;
}

}  // namespace tool
