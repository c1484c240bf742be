// Finds the best value of each exact weight in both halves of the items, and then pairs the halves.
import java.io.IOException;
import java.util.Arrays;

public class Halves {
    static long[] readHalf(int count, int capacity) throws IOException {
        long[] best = new long[capacity + 1];
        Arrays.fill(best, 1, capacity + 1, Long.MIN_VALUE / 4);
        while (count-- > 0) {
            int weight = nextInt(), value = nextInt();
            for (int used = capacity - weight; used >= 0; used--) {
                best[used + weight] = Math.max(best[used + weight], best[used] + value);
            }
        }
        return best;
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt(), capacity = nextInt();
        long[] first = readHalf(n / 2, capacity), second = readHalf(n - n / 2, capacity);
        long answer = 0, partner = 0;
        for (int room = 0; room <= capacity; room++) {
            partner = Math.max(partner, second[room]);
            answer = Math.max(answer, first[capacity - room] + partner);
        }
        System.out.println(answer);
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
