#include "testlib.h"

std::string rest_of(InStream& stream) {
    std::string text;
    while (!stream.eof()) text += stream.readChar();
    return text;
}

// checker INPUT OUTPUT ANSWER
int main(int argc, char** argv) {
    registerTestlibCmd(argc, argv);
#ifdef AFTER_INTERACTOR
    if (ouf.eof()) quit(_ok, "the interactor has left nothing to compare");
#endif
    const std::string wrong = difference(rest_of(ouf), rest_of(ans));
    quit(wrong.empty() ? _ok : _wa, wrong);
}
