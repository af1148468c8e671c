#include "sim/cuda/driver/side_rules.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "findings/sentences/refusals.hpp"
#include "findings/sentences/thrust_and_cub.hpp"
#include "sim/cuda/driver/folded_uses.hpp"
#include "sim/cuda/driver/library_names.hpp"
#include "support/strings.hpp"

namespace cudasim::driver {
namespace {

using findings::Place;

enum class Side { Unmarked, Device, Both, Host, ConstexprHost };

struct Mark {
    Side side = Side::Unmarked;
    std::size_t offset = 0;  ///< It is on the line of the function's `{`.
};

/// Reads what include/cudasim/sides.h leaves in a function.
Mark mark_of(const Symbol& function) {
    static const std::map<std::string_view, Side> sides = {
        {"_ZN7cudasim4side6deviceE", Side::Device},
        {"_ZN7cudasim4side4bothE", Side::Both},
        {"_ZN7cudasim4side4hostE", Side::Host},
        {"_ZN7cudasim4side14constexpr_hostE", Side::ConstexprHost}};
    for (const Symbol::Use& use : function.uses) {
        if (!use.target->name.starts_with("_ZN7cudasim4side")) continue;
        return {sides.at(use.target->name), use.offset};  // Later ones have been inlined.
    }
    return {};
}

std::string last_part(const std::string& name) {
    const std::size_t start = name.find_last_of(":~");
    return start == std::string::npos ? name : name.substr(start + 1);
}

/// A lambda, or something else that is declared inside a function.
bool is_local(const Symbol& symbol) { return symbol.name.starts_with("_ZZ"); }

/// The hooks, the compiler's helpers and tables, and what rewritten code calls.
bool is_plumbing(const Symbol& symbol) {
    const std::string& name = symbol.name;
    return name.empty() || (name[0] == '_' && !name.starts_with("_Z")) || name.starts_with("_ZT") ||
           name.starts_with("_ZG") || name.starts_with("_ZN7cudasim");
}

/// The two sides of an `#ifdef __CUDA_ARCH__` are both in such a function.
bool chooses_side(const Symbol& function) {
    return std::ranges::any_of(function.uses, [](const Symbol::Use& use) {
        return use.target->name == "_ZN7cudasim9on_deviceEv";
    });
}

bool starts_library_kernel(const Symbol& function) {
    return function.name.starts_with("_ZN7cudasim11run_closureIZN6thrust") ||
           function.name.starts_with("_ZN7cudasim11run_closureIZN3cub");
}

bool is_built_in_variable(const std::string& name) {
    return name == "threadIdx" || name == "blockIdx" || name == "blockDim" || name == "gridDim" ||
           name == "warpSize";
}

bool is_library_name(const std::string& name) {
    return name.starts_with("std::") || name.starts_with("__gnu_cxx::");
}

/// Every word that a qualifier of CUDA's may belong to, in a declaration that has no body. It reads
/// more loosely than the rewriter does, since a name too many costs no false alarm.
std::set<std::string_view> find_device_names(const Source& source) {
    const rewrite::Tokens& tokens = source.tokens;
    std::set<std::string_view> names;
    for (const rewrite::Function& function : source.declarations.functions) {
        if (function.body == none) names.insert(tokens[function.name].text);
    }
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is_any(at, {"__device__", "__constant__", "__managed__", "__shared__"}))
            continue;
        const auto is_its_function = [at](const rewrite::Function& function) {
            return function.start <= at && at < function.body && function.body != none;
        };
        const auto& functions = source.declarations.functions;
        if (std::any_of(functions.begin(), functions.end(), is_its_function)) continue;
        for (; at < tokens.size() && !tokens.is(at, ";");
             at = tokens.is(at + 1, "*") ? at + 1 : tokens.skip(at)) {
            names.insert(tokens[at].text);
        }
    }
    return names;
}

class SideCheck {
public:
    SideCheck(const Source& source, const ObjectFile& object, const SideOptions& options)
        : source_(source),
          tokens_(source.tokens),
          object_(object),
          options_(options),
          device_names_(find_device_names(source)) {}

    std::vector<Objection> run() {
        for (const Symbol& function : object_.symbols()) {
            const auto [side, offset] = mark_of(function);
            if (side == Side::Device) {
                check_device_code(function, {});
                check_body(object_.place_of(function, offset));
            } else if (side == Side::Host && options_.host_sees_the_same) {
                check_host_code(function, offset);
            } else if (starts_library_kernel(function)) {
                check_library_code(function);
            }
        }
        return found_;
    }

private:
    /// How device code got to the function that is being checked.
    struct Path {
        bool is_host_too = false;
        Index call = none;  ///< In the program's own code, if the function is the compiler's.
        std::string library_name = {};  ///< What was called there, if that is the library's.
    };

    void check_body(const Place& brace) {
        for (const rewrite::Function& function : source_.declarations.functions) {
            if (function.body == none || function.is_host_too ||
                tokens_[function.body].line != brace.line ||
                !source_.is_in_file(function.body, brace.file) ||
                !checked_bodies_.insert(function.body).second) {
                continue;
            }
            for (Objection& objection :
                 check_folded_uses(source_, function.body, options_.relaxed_constexpr)) {
                found_.push_back(std::move(objection));
            }
        }
    }

    void check_device_code(const Symbol& function, const Path& path) {
        if (!checked_.insert({&function, path.is_host_too}).second || chooses_side(function))
            return;
        for (const Symbol::Use& use : function.uses) {
            const Symbol& target = *use.target;
            if (is_plumbing(target) || is_built_in_variable(target.name)) continue;
            const Side side = mark_of(target).side;
            if (side == Side::Both) check_device_code(target, {.is_host_too = true});
            if (side == Side::Device || side == Side::Both) continue;
            if (side == Side::ConstexprHost && options_.relaxed_constexpr) continue;
            check_use(target, side, object_.place_of(function, use.offset), path);
        }
    }

    /// Looks for a lambda or a function object of the host that a kernel of Thrust or CUB calls.
    void check_library_code(const Symbol& function) {
        if (!library_code_.insert(&function).second || chooses_side(function)) return;
        const auto [side, offset] = mark_of(function);
        if (side == Side::Unmarked) {
            for (const Symbol::Use& use : function.uses) {
                if (use.target->is_function) check_library_code(*use.target);
            }
        } else if (side == Side::Host ? source_name(function).ends_with("operator()")
                                      : side == Side::ConstexprHost && is_local(function)) {
            const Index line = source_.first_at(object_.place_of(function, offset));
            if (line != none)
                found_.push_back({line, findings::say::kHostFunctor, findings::Kind::WrongSpace});
        }
    }

    void check_use(const Symbol& target, Side side, const Place& place, const Path& path) {
        if (is_local(target) && side == Side::Unmarked) {
            if (target.is_function) check_device_code(target, {path.is_host_too});
            return;
        }
        const Index line = path.call != none ? path.call : source_.first_at(place);
        if (line == none) return;  // It was inlined from one of the simulator's headers.
        if (is_local(target))
            return object_to_call(line, findings::say::kCallsHostLambda, "operator()", path);

        const std::string name = source_name(target);
        const std::string word = last_part(name);
        const Index spelled = path.call != none ? none : source_.word_near(place, word);
        const std::string& shown = path.library_name.empty() ? name : path.library_name;
        if (side == Side::Unmarked) {
            if (device_names_.contains(word.starts_with("operator") ? "operator" : word)) return;
            if (!is_callable(target, spelled)) return check_variable(target, name, spelled);
            if (target.is_defined && may_be_implicit(target)) {
                return check_device_code(
                    target, {path.is_host_too, line, is_library_name(shown) ? shown : ""});
            }
            if (!is_host_library(target, name, spelled)) return;
        }
        const bool is_on_line = spelled != none && source_.is_device_code(spelled);
        object_to_call(is_on_line ? spelled : line,
                       host_function_message(shown, side == Side::ConstexprHost), shown, path);
    }

    /// An object file does not say what an undefined symbol is.
    bool is_callable(const Symbol& symbol, Index spelled) const {
        return symbol.is_defined ? symbol.is_function
                                 : spelled == none || source_.is_called(spelled);
    }

    /// For a function with no mark.
    bool is_host_library(const Symbol& function, const std::string& name, Index spelled) const {
        if (exists_on_device(name) && !is_host_math_template(name, function.name)) return false;
        // Which of the library's inline functions are constexpr is not known here.
        if (is_library_name(name)) return !function.is_defined || !options_.relaxed_constexpr;
        if (function.is_defined || spelled == none || name.starts_with("__")) return false;
        if (!function.name.starts_with("_Z") || name.starts_with("cuda")) return true;
        // The simulator's own device functions are undefined too, but the program declares none.
        for (Index at = 0; at < tokens_.size(); ++at) {
            if (tokens_.is(at, tokens_[spelled].text) && !source_.is_device_code(at)) return true;
        }
        return false;
    }

    /// nvcc builds a __host__ __device__ function with such a call, and drops the code around it.
    void object_to_call(Index token, const findings::Message& message, const std::string& name,
                        const Path& path) {
        if (!path.is_host_too)
            return found_.push_back({token, message, findings::Kind::WrongSpace});
        found_.push_back({token, findings::say::kBothCallsHost({{"name", name}}),
                          findings::Kind::WrongSpace, findings::Severity::Warning});
    }

    void check_variable(const Symbol& variable, const std::string& name, Index spelled) {
        if (spelled == none) return;
        // nvcc lets device code copy a constant struct, which the compiler does by its address.
        if (variable.is_read_only && !is_number_or_array(tokens_[spelled].text)) return;
        found_.push_back({spelled,
                          variable.is_read_only && !is_array(tokens_[spelled].text)
                              ? findings::say::kUsesConstantsAddress({{"name", name}})
                              : host_variable_message(name, variable.is_read_only),
                          findings::Kind::WrongSpace});
    }

    /// Whether some declaration outside device code gives the name such a type.
    template <class Test>
    bool is_declared_so(std::string_view name, const Test& test) const {
        for (Index at = 0; at < tokens_.size(); ++at) {
            if (tokens_.is(at, name) && test(at) && !source_.is_device_code(at)) return true;
        }
        return false;
    }
    bool is_array(std::string_view name) const {
        return is_declared_so(name, [this](Index at) { return tokens_.is(at + 1, "["); });
    }
    bool is_number_or_array(std::string_view name) const {
        return is_array(name) || is_declared_so(name, [this](Index at) {
                   return tokens_.is_any(at - 1, {"int", "unsigned", "long", "short", "char",
                                                  "bool", "float", "double", "size_t", "uint32_t"});
               });
    }

    void check_host_code(const Symbol& function, std::size_t mark) {
        for (const Symbol::Use& use : function.uses) {
            const Symbol& target = *use.target;
            if (target.name.starts_with("_ZN7cudasim6atomicI")) {
                object_to_atomic(object_.place_of(function, mark));
            } else if (!is_plumbing(target) || target.is_defined) {
                check_host_use(function, use);
            }
        }
    }

    void check_host_use(const Symbol& function, const Symbol::Use& use) {
        namespace say = findings::say;
        const Symbol& target = *use.target;
        const bool is_variable = is_built_in_variable(target.name);
        // Under the relaxed rules the host may call a constexpr __device__ function.
        const bool is_own = mark_of(target).side == Side::Device && !options_.relaxed_constexpr;
        if (!is_variable && !is_own && !is_intrinsic(target)) return;
        const std::string name = source_name(target);
        const Place place = object_.place_of(function, use.offset);
        Index token = source_.word_near(place, last_part(name));
        if (last_part(name).starts_with("operator") && !may_be_implicit(target)) {
            token = source_.first_at(place);
        } else if (token == none || may_be_implicit(target) ||
                   !(is_variable || is_call_on_host(place, token))) {
            return;  // The host may take the address.
        }
        if (token == none) return;
        found_.push_back({token,
                          (is_own ? say::kCallsDevice : say::kUsesDeviceBuiltIn)({{"name", name}}),
                          findings::Kind::WrongSpace});
    }

    bool is_call_on_host(const Place& place, Index name) const {
        return source_.is_called(name) && tokens_[name].line == place.line &&
               !source_.is_device_code(name);
    }

    /// Such as __syncthreads or __popc.
    bool is_intrinsic(const Symbol& symbol) const {
        if (!support::contains(symbol.name, "__") || !source_name(symbol).starts_with("__") ||
            support::contains(source_name(symbol), "::")) {
            return false;
        }
        return !symbol.is_defined ||
               support::contains(object_.place_of(symbol).file, "/cudasim/include/");
    }

    /// Those functions are inlined, so the call's own line is not in the object file's table.
    void object_to_atomic(const Place& start) {
        for (Index at = source_.first_at(start); at < tokens_.size(); ++at) {
            if (!tokens_[at].text.starts_with("atomic") || !source_.is_called(at) ||
                source_.is_device_code(at)) {
                continue;
            }
            return found_.push_back(
                {at, findings::say::kUsesDeviceBuiltIn({{"name", std::string(tokens_[at].text)}}),
                 findings::Kind::WrongSpace});
        }
    }

    const Source& source_;
    const rewrite::Tokens& tokens_;
    const ObjectFile& object_;
    const SideOptions& options_;
    const std::set<std::string_view> device_names_;
    std::set<std::pair<const Symbol*, bool>> checked_;
    std::set<const Symbol*> library_code_;
    std::set<Index> checked_bodies_;
    std::vector<Objection> found_;
};

}  // namespace

std::vector<Objection> check_sides(const Source& source, const ObjectFile& object,
                                   const SideOptions& options) {
    return SideCheck(source, object, options).run();
}

}  // namespace cudasim::driver
