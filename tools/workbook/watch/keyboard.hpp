// The terminal while a lesson is watched: keys arrive at once, and it is left as it was found.
#pragma once

#include <termios.h>

#include <optional>

namespace tool {

class Keyboard {
public:
    /// What read() gives for Ctrl-C, Ctrl-D, a closed terminal or a request to end.
    static constexpr char kStop = '\3';

    Keyboard();
    ~Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;

    /// The next key, if one comes within `milliseconds`.
    std::optional<char> read(int milliseconds);

    /// Whether a signal has asked us to end, so that read() will give kStop.
    static bool was_interrupted();

private:
    void take_over() const;

    termios original_{};
};

}  // namespace tool
