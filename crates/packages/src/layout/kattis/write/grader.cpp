// Adds up subtasks that depend on each other, which the default grader cannot.
// Standard input has a line "VERDICT SCORE" for each group. An argument "3:1" says that group 3 needs group 1 to be
// accepted, "3:1:30" that it must also have 30 points, and "3:1:30:70" that group 3 earns no larger share of its 70.

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

int main(int argc, char** argv) {
    std::vector<std::string> verdicts;
    std::vector<double> own_scores;
    std::string verdict;
    for (double score; std::cin >> verdict >> score;) {
        verdicts.push_back(verdict);
        own_scores.push_back(verdict == "AC" ? score : 0);
    }
    std::vector<double> scores = own_scores;
    for (int i = 1; i < argc; i++) {
        size_t group, needed;
        double points = 0, own_points = 0;
        if (std::sscanf(argv[i], "%zu:%zu:%lf:%lf", &group, &needed, &points, &own_points) < 2) return 1;
        if (group > scores.size()) continue;
        double& score = scores.at(group - 1);
        if (verdicts.at(needed - 1) != "AC") score = 0;
        const double earned = own_scores.at(needed - 1);
        if (earned < points - 1e-5) score = std::min(score, earned / points * own_points);
    }
    double total = 0;
    for (double score : scores) total += score;
    // Any points make a solution accepted. With none, it gets its first failure.
    verdict = "AC";
    for (const std::string& own : verdicts) {
        if (own == "JE" || (total == 0 && verdict == "AC")) verdict = own;
    }
    std::printf("%s %.7g\n", verdict.c_str(), total);
}
