import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.PriorityQueue;

public class Routes {
    static final StreamTokenizer IN = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int read() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        int towns = read(), roads = read();
        int[] first = new int[towns + 1], via = new int[towns + 1];
        int[] later = new int[2 * roads + 2], end = new int[2 * roads + 2], length = new int[roads + 1];
        for (int arc = 2; arc < end.length; arc++) {
            int town = read();
            end[arc ^ 1] = town;
            later[arc] = first[town];
            first[town] = arc;
            if (arc % 2 == 1) length[arc / 2] = read();
        }
        long[] best = new long[towns + 1];
        Arrays.fill(best, Long.MAX_VALUE);
        PriorityQueue<long[]> queue = new PriorityQueue<>((a, b) -> Long.compare(a[0], b[0]));
        queue.add(new long[] {best[1] = 0, 1});
        while (!queue.isEmpty()) {
            long[] top = queue.poll();
            if (top[0] > best[(int) top[1]]) continue;
            for (int arc = first[(int) top[1]]; arc != 0; arc = later[arc]) {
                if (top[0] + length[arc / 2] >= best[end[arc]]) continue;
                via[end[arc]] = arc;
                queue.add(new long[] {best[end[arc]] = top[0] + length[arc / 2], end[arc]});
            }
        }
        ArrayDeque<Integer> route = new ArrayDeque<>();
        for (int town = towns; town != 1; town = end[via[town] ^ 1]) route.push(via[town] / 2);
        StringBuilder out = new StringBuilder().append(best[towns]).append('\n').append(route.size()).append('\n');
        for (int road : route) out.append(road).append('\n');
        System.out.print(out);
    }
}
