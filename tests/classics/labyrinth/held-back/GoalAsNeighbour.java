// Looks for the goal only among a cell's neighbours, so it misses a goal that is also the start.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;

public class GoalAsNeighbour {
    static final int[] DOWN = {1, -1, 0, 0}, RIGHT = {0, 0, 1, -1};

    static int search(char[][] maze, int h, int w) {
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 0});
        maze[0][0] = '#';
        while (!queue.isEmpty()) {
            int[] cell = queue.poll();
            for (int d = 0; d < 4; d++) {
                int r = cell[0] + DOWN[d], c = cell[1] + RIGHT[d];
                if (r < 0 || r >= h || c < 0 || c >= w || maze[r][c] == '#') continue;
                if (r == h - 1 && c == w - 1) return cell[2] + 1;
                maze[r][c] = '#';
                queue.add(new int[] {r, c, cell[2] + 1});
            }
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] sizes = in.readLine().split(" ");
        int h = Integer.parseInt(sizes[0]), w = Integer.parseInt(sizes[1]);
        char[][] maze = new char[h][];
        for (int r = 0; r < h; r++) maze[r] = in.readLine().toCharArray();
        System.out.println(search(maze, h, w));
    }
}
