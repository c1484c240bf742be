// checker INPUT ANSWER OUTPUT
int main(int argc, char** argv) {
    if (argc < 4) return 1;
    const bool right = difference(read_file(argv[3]), read_file(argv[2])).empty();
    std::cout << (right ? "1.0" : "0.0") << '\n';
    std::cerr << (right ? "translate:success" : "translate:wrong") << '\n';
}
