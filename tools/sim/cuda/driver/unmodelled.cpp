#include "sim/cuda/driver/unmodelled.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "findings/sentences/unmodelled.hpp"
#include "support/files.hpp"

namespace cudasim::driver {
namespace {

bool matches_any(const support::Strings& patterns, const std::string& name) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    });
}

}  // namespace

std::string refusal_at(const findings::Place& place, const findings::Message& message) {
    const findings::Finding worded = findings::word_finding(message, {}, {}, findings::Api::Cuda);
    return place.file + ":" + std::to_string(place.line) + ": error: " + worded.message + "\n  " +
           worded.advice + "\n";
}

Unmodelled::Unmodelled(std::string include_folder) : include_folder_(std::move(include_folder)) {
    for (const auto& list : support::entries_of(include_folder_ + "/cudasim/unmodelled")) {
        for (const std::string& line : support::split(support::read_file(list).value_or(""))) {
            if (line.ends_with(':') && !line.starts_with('#'))
                features_.push_back({line.substr(0, line.size() - 1)});
            if (!line.starts_with(' ') || features_.empty()) continue;
            for (const std::string& word : support::split_filled(line, ' ')) {
                if (word.starts_with('<')) {
                    features_.back().headers.push_back(word.substr(1, word.size() - 2));
                } else {
                    features_.back().names.push_back(word);
                }
            }
        }
    }
}

bool Unmodelled::lacks_header(const std::string& header) const {
    const auto lists_it = [&](const Feature& each) { return matches_any(each.headers, header); };
    return std::ranges::any_of(features_, lists_it) &&
           !support::is_file(include_folder_ + "/" + header);
}

std::optional<std::string> Unmodelled::feature_of(const std::string& name,
                                                  const std::set<std::string>& headers) const {
    for (const Feature& feature : features_) {
        const auto is_its = [&](const std::string& each) {
            return matches_any(feature.headers, each);
        };
        const bool applies = feature.headers.empty() || std::ranges::any_of(headers, is_its);
        if (applies && matches_any(feature.names, name)) return feature.title;
    }
    return std::nullopt;
}

std::optional<std::string> Unmodelled::refusal(const std::vector<findings::Diagnostic>& diagnostics,
                                               const std::set<std::string>& headers) const {
    for (const findings::Diagnostic& diagnostic : diagnostics) {
        const std::string name = findings::undeclared_name(diagnostic);
        const auto feature = name.empty() ? std::nullopt : feature_of(name, headers);
        if (!feature) continue;
        return refusal_at(diagnostic.place,
                          findings::say::kNameNotModelled({{"feature", *feature}, {"name", name}}));
    }
    return std::nullopt;
}

}  // namespace cudasim::driver
