// checker INPUT ANSWER FEEDBACK_FOLDER < OUTPUT
int main(int argc, char** argv) {
    if (argc < 4) return 1;
    const std::string wrong = difference(read_all(std::move(std::cin)), read_file(argv[2]));
    if (wrong.empty()) return 42;
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << wrong << '\n';
    return 43;
}
