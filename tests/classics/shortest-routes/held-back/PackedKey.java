// Packs the distance and a 20-bit city into one long, which overflows once a distance reaches 2^43.
import java.io.IOException;
import java.util.Arrays;
import java.util.PriorityQueue;

public class PackedKey {
    public static void main(String[] args) throws IOException {
        int n = nextInt(), m = nextInt();
        int[] head = new int[n + 1], next = new int[m + 1], target = new int[m + 1], length = new int[m + 1];
        for (int edge = 1; edge <= m; edge++) {
            int u = nextInt();
            target[edge] = nextInt();
            length[edge] = nextInt();
            next[edge] = head[u];
            head[u] = edge;
        }
        long[] distance = new long[n + 1];
        Arrays.fill(distance, Long.MAX_VALUE);
        distance[1] = 0;
        PriorityQueue<Long> heap = new PriorityQueue<>();
        heap.add(1L);
        while (!heap.isEmpty()) {
            long key = heap.poll();
            int u = (int) (key & 0xFFFFF);
            if (key >> 20 != distance[u]) continue;
            for (int edge = head[u]; edge != 0; edge = next[edge]) {
                int v = target[edge];
                if (distance[u] + length[edge] < distance[v]) {
                    distance[v] = distance[u] + length[edge];
                    heap.add(distance[v] << 20 | v);
                }
            }
        }
        StringBuilder out = new StringBuilder();
        for (int v = 1; v <= n; v++) out.append(distance[v]).append(' ');
        System.out.println(out);
    }

    static final byte[] buffer = new byte[1 << 16];
    static int filled, cursor;

    static int nextByte() throws IOException {
        if (cursor == filled) {
            filled = System.in.read(buffer);
            cursor = 0;
        }
        return filled < 0 ? -1 : buffer[cursor++];
    }

    static int nextInt() throws IOException {
        int letter = nextByte(), number = 0;
        while (letter != -1 && letter < '0') letter = nextByte();
        for (; letter >= '0'; letter = nextByte()) number = number * 10 + letter - '0';
        return number;
    }
}
