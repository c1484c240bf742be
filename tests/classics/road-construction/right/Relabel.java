// Keeps each component as a ring of cities, and relabels the smaller of two that join.
import java.io.IOException;

public class Relabel {
    public static void main(String[] args) throws IOException {
        int n = nextInt(), m = nextInt();
        int[] label = new int[n + 1], next = new int[n + 1], size = new int[n + 1];
        for (int city = 1; city <= n; city++) {
            label[city] = next[city] = city;
            size[city] = 1;
        }
        int components = n, largest = 1;
        StringBuilder out = new StringBuilder();
        while (m-- > 0) {
            int a = label[nextInt()], b = label[nextInt()];
            if (a != b) {
                int small = size[a] < size[b] ? a : b, large = a + b - small;
                for (int city = small; label[city] == small; city = next[city]) label[city] = large;
                int after = next[small];
                next[small] = next[large];
                next[large] = after;
                size[large] += size[small];
                largest = Math.max(largest, size[large]);
                components--;
            }
            out.append(components).append(' ').append(largest).append('\n');
        }
        System.out.print(out);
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
