// Called as testlib's checkers are: INPUT OUTPUT ANSWER.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

const int ACCEPTED = 0, WRONG = 1, JURY_FAULT = 3, POINTS = 7;

// The heavier load, or 0 if the file is not one word with a letter for each car.
int heavier(const char* path, const std::vector<int>& weights) {
    std::ifstream file(path);
    std::string word, more;
    file >> word;
    if (file >> more || word.size() != weights.size() || word.find_first_not_of("AB") != word.npos) return 0;
    int loads[2] = {};
    for (size_t car = 0; car < word.size(); car++) loads[word[car] - 'A'] += weights[car];
    return std::max(loads[0], loads[1]);
}

int main(int, char** argv) {
    std::ifstream input(argv[1]);
    int n;
    input >> n;
    std::vector<int> weights(n);
    for (int& weight : weights) input >> weight;
    int found = heavier(argv[2], weights), best = heavier(argv[3], weights);
    if (found == 0) {
        fprintf(stderr, "expected one word of %d letters A and B\n", n);
        return WRONG;
    }
    if (best == 0 || found < best) {
        fprintf(stderr, "the jury's answer is not a best loading\n");
        return JURY_FAULT;
    }
    if (found == best) return ACCEPTED;
    fprintf(stderr, "points %.6f a load of %d, where %d is best\n", 0.5 * best / found, found, best);
    return POINTS;
}
