// Reads through testlib, which decides the exit code and what ends a line.

#include "testlib.h"

namespace rules {

void check_input(const std::string& group);

[[noreturn]] void give_up(const std::string& reason) { quit(_fail, reason); }

bool at_end() { return inf.eof(); }

// Not `readLine`, which drops a lone carriage return.
std::string take_line() {
    std::string line;
    while (!inf.eof() && inf.curChar() != '\n' && inf.curChar() != '\r') line += inf.readChar();
    inf.readEoln();
    return line;
}

}  // namespace rules

int main(int argc, char** argv) {
    registerValidation(argc, argv);
    rules::check_input(validator.group());
    inf.readEof();
}
