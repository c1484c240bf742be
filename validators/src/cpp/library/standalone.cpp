// Reads standard input. Exits with 42, or with 43 and the reason on standard error.

#include <cstdio>
#include <cstdlib>
#include <string>

namespace rules {

void check_input(const std::string& group);

[[noreturn]] void give_up(const std::string& reason) {
    std::fprintf(stderr, "%s\n", reason.c_str());
    std::exit(43);
}

[[noreturn]] void reject(const std::string& reason);

bool at_end() { return std::ungetc(std::getchar(), stdin) == EOF; }

std::string take_line() {
    std::string line;
    for (int letter = std::getchar(); letter != '\n'; letter = std::getchar()) {
        if (letter == EOF) reject("the line has no end");
        line += static_cast<char>(letter);
    }
    return line;
}

}  // namespace rules

int main(int argc, char** argv) {
    std::string group;
    for (int i = 1; i + 1 < argc; i++) {
        if (std::string(argv[i]) == "--group") group = argv[i + 1];
    }
    rules::check_input(group);
    if (!rules::at_end()) rules::reject("text after the end of the input");
    return 42;
}
