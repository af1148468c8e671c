// The names of CUDA and its libraries that the simulator does not declare. They are listed in
// include/cudasim/unmodelled/, and a program that uses one is refused and not called wrong.
#pragma once

#include <set>

#include "findings/diagnostics.hpp"

namespace cudasim::driver {

/// The text that the driver prints for a message that has its own advice.
std::string refusal_at(const findings::Place& place, const findings::Message& message);

class Unmodelled {
public:
    /// Reads the lists that are in this folder of the simulator's headers.
    explicit Unmodelled(std::string include_folder);

    /// Whether a list has the header, and the simulator has no such file.
    bool lacks_header(const std::string& header) const;
    /// The feature that an undeclared name belongs to, in a program that includes these headers.
    std::optional<std::string> feature_of(const std::string& name,
                                          const std::set<std::string>& headers) const;
    /// The message for the first error that is about such a name, if there is one.
    std::optional<std::string> refusal(const std::vector<findings::Diagnostic>& diagnostics,
                                       const std::set<std::string>& headers) const;

private:
    struct Feature {
        std::string title;
        support::Strings headers = {};
        support::Strings names = {};
    };

    std::string include_folder_;
    std::vector<Feature> features_;
};

}  // namespace cudasim::driver
