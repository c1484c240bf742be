import java.io.*;
import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

// Uses the parts of the library that most solutions do, so that their classes can be archived.
class Rehearsal {
    public static void main(String[] arguments) throws IOException {
        Scanner scanner = new Scanner(System.in);
        long sum = scanner.nextInt() + scanner.nextLong() + (long) scanner.nextDouble() + scanner.next().length();
        BufferedReader reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream("1 2\n3".getBytes())));
        sum += new StringTokenizer(reader.readLine()).countTokens() + new StreamTokenizer(reader).nextToken();

        int[] numbers = Arrays.stream("2 1".split(" ")).mapToInt(Integer::parseInt).toArray();
        Arrays.sort(numbers);
        List<Integer> list = IntStream.of(numbers).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.sort(list, Comparator.comparingInt(number -> -number));
        PriorityQueue<Integer> queue = new PriorityQueue<>((a, b) -> b - a);
        for (Collection<Integer> kept : List.of(queue, new ArrayDeque<Integer>(), new LinkedList<Integer>(), new TreeSet<Integer>())) {
            kept.addAll(list);
            for (int number : kept) sum += number;
        }

        PrintWriter writer = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        writer.printf("%d %.3f%n", sum, 0.5);
        writer.println("#" + sum + " " + BigInteger.valueOf(sum).pow(30));
        writer.flush();
    }
}
