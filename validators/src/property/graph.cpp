// A list of edges. Only the vertices that they touch take up memory.
struct Graph {
    enum Direction { undirected, directed };
    using Edge = std::array<size_t, 2>;

    std::string name;
    Direction direction;
    __int128 first_vertex, vertex_count;
    size_t touched;
    std::vector<Edge> edges;

    Graph(const char* name, Direction direction, Int first, Int last, const List<Int>& from,
          const List<Int>& to)
        : name(name), direction(direction), first_vertex(first.value),
          vertex_count(last.value - first.value + 1) {
        std::vector<Int> labels = from.elements;
        labels.insert(labels.end(), to.elements.begin(), to.elements.end());
        std::sort(labels.begin(), labels.end());
        labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
        touched = labels.size();
        const auto number = [&](Int label) -> size_t {
            return std::lower_bound(labels.begin(), labels.end(), label) - labels.begin();
        };
        for (size_t row = 0; row < from.elements.size(); row++) {
            const size_t a = number(from.elements[row]), b = number(to.elements[row]);
            edges.push_back(direction == directed || a < b ? Edge{a, b} : Edge{b, a});
        }
    }
};

struct Components {
    std::vector<size_t> parent;

    explicit Components(size_t size) : parent(size) { std::iota(parent.begin(), parent.end(), 0); }

    size_t root(size_t vertex) {
        while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
        return vertex;
    }

    bool join(size_t a, size_t b) {
        const size_t one = root(a), other = root(b);
        parent[one] = other;
        return one != other;
    }
};

size_t spanning_forest_size(const Graph& graph) {
    Components components(graph.touched);
    size_t size = 0;
    for (auto [a, b] : graph.edges) size += components.join(a, b);
    return size;
}

bool has_topological_order(const Graph& graph) {
    std::vector<std::vector<size_t>> leaving(graph.touched);
    std::vector<size_t> entering(graph.touched), order;
    for (auto [a, b] : graph.edges) {
        leaving[a].push_back(b);
        entering[b]++;
    }
    for (size_t vertex = 0; vertex < graph.touched; vertex++) {
        if (entering[vertex] == 0) order.push_back(vertex);
    }
    for (size_t done = 0; done < order.size(); done++) {
        for (size_t next : leaving[order[done]]) {
            if (--entering[next] == 0) order.push_back(next);
        }
    }
    return order.size() == graph.touched;
}

void require_loopless(const Graph& graph) {
    for (auto [a, b] : graph.edges) {
        if (a == b) reject(graph.name + " has a loop");
    }
}

void require_simple(const Graph& graph) {
    require_loopless(graph);
    if (has_repeat(graph.edges)) reject(graph.name + " has an edge twice");
}

void require_connected(const Graph& graph) {
    if (spanning_forest_size(graph) < graph.vertex_count - 1) {
        reject(graph.name + " is not connected");
    }
}

void require_reachable(const Graph& graph, Int root) {
    const __int128 start = root.value - graph.first_vertex;
    if (start < 0 || start >= graph.vertex_count) reject(graph.name + " has no vertex " + show(root));
    require_connected(graph);
    if (graph.direction == Graph::undirected || graph.vertex_count == 1) return;
    std::vector<std::vector<size_t>> leaving(graph.touched);
    for (auto [a, b] : graph.edges) leaving[a].push_back(b);
    std::vector<size_t> order{static_cast<size_t>(start)};
    std::vector<bool> reached(graph.touched);
    reached[order[0]] = true;
    for (size_t done = 0; done < order.size(); done++) {
        for (size_t next : leaving[order[done]]) {
            if (!reached[next]) order.push_back(next);
            reached[next] = true;
        }
    }
    if (order.size() < graph.touched) reject(graph.name + " is not reachable from " + show(root));
}

void require_acyclic(const Graph& graph) {
    const bool acyclic = graph.direction == Graph::directed
                             ? has_topological_order(graph)
                             : spanning_forest_size(graph) == graph.edges.size();
    if (!acyclic) reject(graph.name + " has a cycle");
}

// Each vertex has a copy on either side. Only an odd cycle joins the two.
void require_bipartite(const Graph& graph) {
    Components sides(2 * graph.touched);
    for (auto [a, b] : graph.edges) {
        sides.join(2 * a, 2 * b + 1);
        sides.join(2 * a + 1, 2 * b);
        if (sides.root(2 * a) == sides.root(2 * a + 1)) reject(graph.name + " is not bipartite");
    }
}

void require_degree(const Graph& graph, Int limit) {
    std::vector<long long> degrees(graph.touched);
    for (const Graph::Edge& edge : graph.edges) {
        for (size_t end : edge) {
            if (++degrees[end] > limit) reject(graph.name + " has a degree above " + show(limit));
        }
    }
}
