// Built files, named after everything that went into them, so that none is ever stale.
#pragma once

#include <string>
#include <vector>

#include "support/process.hpp"
#include "workbook/base/files.hpp"
#include "workbook/base/text.hpp"

namespace tool {

/// One run of a compiler.
struct Recipe {
    fs::path product;  ///< Its place in the cache.
    Strings command;   ///< Without "-o".
};

/// Where the products are. prune_cache() also removes folders that a killed command left there.
fs::path products_folder();

/// The place in the cache for a product of these ingredients.
fs::path cache_entry(const Strings& ingredients, const std::string& ending);

/// Makes the products that the cache lacks, side by side. Each appears whole or not at all.
/// Returns how each recipe ended; one that was not needed has succeeded.
std::vector<support::Finished> make_products(const std::vector<Recipe>& recipes);

/// Deletes what has gone longest unused, if the cache has grown large.
void prune_cache();

}  // namespace tool
