#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

std::string read_all(std::istream&& stream) {
    if (!stream) {
        std::cerr << "cannot open a file\n";
        std::exit(3);
    }
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

std::string read_file(const char* path) { return read_all(std::ifstream(path, std::ios::binary)); }

std::string lower_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

// A finite number in decimal or scientific notation.
bool parse_real(const std::string& token, double& value) {
    if (token.empty() || token.find_first_not_of("0123456789+-.eE") != std::string::npos) return false;
    char* end;
    value = std::strtod(token.c_str(), &end);
    return *end == '\0' && std::isfinite(value);
}

bool matches(const std::string& found, const std::string& expected) {
    if (found == expected) return true;
    if (MODE == CASE_BLIND) return lower_case(found) == lower_case(expected);
    const bool whole = expected.find_first_of(".eE") == std::string::npos;
    if (MODE != FLOATS || (whole && found.find_first_of(".eE") == std::string::npos)) return false;
    double ours, theirs;
    if (!parse_real(found, theirs) || !parse_real(expected, ours)) return false;
    double tolerance = std::max(ABSOLUTE_ERROR, RELATIVE_ERROR * std::fabs(ours));
    // A whole answer may be a real that was printed short, but no other integer is close to it.
    if (whole && found[found.find_last_not_of('0')] == '.') tolerance = 0;
    // The slack lets a difference of exactly the tolerance pass despite binary rounding.
    return std::fabs(theirs - ours) <= tolerance * (1 + 1e-9);
}

std::string shown(std::string token) {
    if (token.empty()) return "the end";
    if (token.size() > 40) token = token.substr(0, 40) + "...";
    std::replace_if(token.begin(), token.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return "`" + token + "`";
}

std::string without_final_newline(std::string text) {
    if (!text.empty() && text.back() == '\n') text.pop_back();
    return text;
}

// Without the white space at the end of each line and of the whole.
std::string trimmed(const std::string& text) {
    const auto trim = [](const std::string& part) {
        return part.substr(0, part.find_last_not_of(" \t\n\f\r") + 1);
    };
    std::istringstream lines(text);
    std::string result;
    for (std::string line; std::getline(lines, line);) result += trim(line) + "\n";
    return trim(result);
}

// What is wrong with the output; empty if it is right.
std::string difference(const std::string& output, const std::string& answer) {
    if (MODE == EXACT) {
        return without_final_newline(output) == without_final_newline(answer) ? "" : "the bytes differ";
    }
    if (MODE == LINES) return trimmed(output) == trimmed(answer) ? "" : "the lines differ";
    std::istringstream outputs(output), answers(answer);
    for (long long number = 1;; number++) {
        std::string found, expected;
        outputs >> found;
        answers >> expected;
        if (!matches(found, expected)) {
            return "token " + std::to_string(number) + ": expected " + shown(expected) + ", found " + shown(found);
        }
        if (expected.empty()) return "";
    }
}
