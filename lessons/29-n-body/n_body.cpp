// TODO: Write the whole host program. task.hpp and README.md describe its input and its output.
// (about 100 lines)
int main() {}
// END
