// Reads the text of LLVM's intermediate code, as far as clang writes it for OpenCL C at -O0. Using
// the text needs none of LLVM's libraries, and works with every version of clang.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace clsim::ir {

using Text = std::string_view;

/// Splits at the commas that are outside all brackets and quotes.
std::vector<Text> split_list(Text text);
/// What is inside the bracket at `open`.
Text bracketed(Text text, std::size_t open);
/// Removes `prefix` and returns true, if the text starts with it.
bool take(Text& text, Text prefix);
/// The number that the text starts with, or -1.
long number_in(Text text);
/// The name that the text starts with, such as %5 or @add.
Text name_in(Text text);

std::size_t rounded_up(std::size_t size, std::size_t step);

struct Type {
    enum Kind { Void, Integer, Float, Pointer, Vector, Array, Struct };
    Kind kind = Void;
    std::size_t size = 0;  ///< With padding, as in an array.
    std::size_t alignment = 1;
    std::size_t count = 1;         ///< Of a vector's or an array's elements.
    std::vector<Type> parts = {};  ///< A struct's members, or the one type of all elements.
    int space = 0;                 ///< A pointer's address space.
};

/// OpenCL's address spaces, as SPIR numbers them.
enum AddressSpace { Private, Global, Constant, Local };

/// Such as `ptr addrspace(1) noundef %5`.
struct Operand {
    Type type;
    Text type_text;
    Text value;
    Text by_value = {};  ///< For a pointer that stands for a struct which is copied, the struct.
};

struct Function {
    Text name;
    Text header;
    bool is_kernel;
    std::vector<Text> parameters;
    std::vector<Text> body;  ///< Its lines, without their indentation.
};

/// One compiled source.
class Unit {
public:
    explicit Unit(Text text);
    Unit(const Unit&) = delete;

    /// Reads a type, and removes it from the text.
    Type take_type(Text& text) const;
    Operand operand(Text text) const;

    /// The metadata that follows `key` in a line, as in `!dbg !7` or `type: !7`. Empty if none
    /// does.
    Text node_after(Text line, Text key) const;
    /// The items of a node such as `!{i32 1, !"in"}`, each as its number or its words.
    std::vector<std::string> items(Text node) const;
    Text node(Text name) const;

    std::vector<Text> globals;  ///< Each defines or declares a variable.
    std::vector<Function> functions;
    std::vector<Text> named_types;
    std::vector<Text> other_lines;

private:
    std::string text_;
    std::map<Text, Text> definitions_;  ///< Of named types and of metadata.
};

/// The value of a field in a node, such as `name: "tile"`, without quotes.
Text field(Text node, Text name);

}  // namespace clsim::ir
