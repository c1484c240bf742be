// Compares an output with the answer under the flags of the Kattis format's default output validator.
// Usage: default_validator INPUT ANSWER FEEDBACK_FOLDER [FLAG...] < OUTPUT

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

struct Flags {
    bool case_sensitive = false, space_change_sensitive = false;
    // Negative where there is no such tolerance.
    double absolute = -1, relative = -1;
};

Flags read_flags(char** word) {
    Flags flags;
    for (; *word; word++) {
        const std::string flag = *word;
        const double next = word[1] ? std::atof(word[1]) : -1;
        if (flag == "case_sensitive") flags.case_sensitive = true;
        if (flag == "space_change_sensitive") flags.space_change_sensitive = true;
        if (flag == "float_tolerance" || flag == "float_absolute_tolerance") flags.absolute = next;
        if (flag == "float_tolerance" || flag == "float_relative_tolerance") flags.relative = next;
    }
    return flags;
}

// The longest run of white space, or of anything else, that comes next.
std::string read_run(std::streambuf& text, bool of_spaces) {
    std::string run;
    while (text.sgetc() != EOF && (std::isspace(text.sgetc()) != 0) == of_spaces) {
        run += static_cast<char>(text.sbumpc());
    }
    return run;
}

bool parse_real(const std::string& token, double& value) {
    char* end;
    value = std::strtod(token.c_str(), &end);
    return !token.empty() && end == token.c_str() + token.size();
}

bool matches(const std::string& found, const std::string& expected, const Flags& flags) {
    double ours, theirs;
    if (std::max(flags.absolute, flags.relative) >= 0 && parse_real(expected, ours)) {
        if (!parse_real(found, theirs)) return false;
        // As in DOMjudge, each spelling of infinity or of not-a-number matches the others.
        if (!std::isfinite(ours)) return ours == theirs || (std::isnan(ours) && std::isnan(theirs));
        const double error = std::fabs(theirs - ours);
        return error <= flags.absolute || (flags.relative >= 0 && error <= flags.relative * std::fabs(ours));
    }
    const auto same_letter = [&](unsigned char first, unsigned char second) {
        return flags.case_sensitive ? first == second : std::tolower(first) == std::tolower(second);
    };
    return std::equal(found.begin(), found.end(), expected.begin(), expected.end(), same_letter);
}

std::string shown(const std::string& token) {
    return token.empty() ? "the end" : "`" + token.substr(0, 40) + (token.size() > 40 ? "...`" : "`");
}

// What is wrong with the output; empty if it is right.
std::string difference(std::streambuf& output, std::streambuf& answer, const Flags& flags) {
    for (long long number = 1;; number++) {
        const bool same_spaces = read_run(output, true) == read_run(answer, true);
        if (flags.space_change_sensitive && !same_spaces) {
            return "the white space before token " + std::to_string(number) + " differs";
        }
        const std::string found = read_run(output, false), expected = read_run(answer, false);
        if (!matches(found, expected, flags)) {
            return "token " + std::to_string(number) + ": expected " + shown(expected) + ", found " + shown(found);
        }
        if (expected.empty()) return "";
    }
}

int main(int argc, char** argv) {
    if (argc < 4) return 1;
    std::ios::sync_with_stdio(false);
    std::ifstream answer(argv[2], std::ios::binary);
    if (!answer) return 1;
    const std::string wrong = difference(*std::cin.rdbuf(), *answer.rdbuf(), read_flags(argv + 4));
    if (wrong.empty()) return 42;
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << wrong << '\n';
    return 43;
}
