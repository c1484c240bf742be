#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <tuple>
#include <vector>
