import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Sum {
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        input.readLine();
        long sum = 0;
        for (String word : input.readLine().split(" ")) sum += Long.parseLong(word);
        System.out.println(sum);
    }
}
