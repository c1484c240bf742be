// Sorts with its own quicksort on the middle element, which is quadratic when the ends rise and then fall.
import java.io.IOException;

public class MiddlePivot {
    static int[] start, end;

    static void swap(int[] values, int i, int j) {
        int kept = values[i];
        values[i] = values[j];
        values[j] = kept;
    }

    static void sort(int low, int high) {
        if (low >= high) return;
        int pivot = end[(low + high) / 2];
        int i = low, j = high;
        while (i <= j) {
            while (end[i] < pivot) i++;
            while (end[j] > pivot) j--;
            if (i <= j) {
                swap(start, i, j);
                swap(end, i++, j--);
            }
        }
        sort(low, j);
        sort(i, high);
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt();
        start = new int[n];
        end = new int[n];
        for (int i = 0; i < n; i++) {
            start[i] = nextInt();
            end[i] = nextInt();
        }
        sort(0, n - 1);
        int watched = 0, now = 0;
        for (int i = 0; i < n; i++) {
            if (start[i] >= now) {
                watched++;
                now = end[i];
            }
        }
        System.out.println(watched);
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
